command:
  notes: /notes lists the world, character sheets and outline that you brought. /notes NAME shows one as written
  notes_add: /notes add keeps a note word for word. Give its name, then the text on a new line, or attach a file
  notes_remove: /notes remove NAME removes a note, and what was learnt from it
notes:
  title: The author's notes
  unnamed: Notes
  how: Send "These are my notes", with the text on a new line or a file, and I keep them word for word.
  kept: Kept "{name}" word for word
  next: Keeping notes costs nothing. They can be searched now, and I consult them as I write. Have me read them into memory for the cast, world and threads; you will see the price first.
  removed: Removed "{name}", and what was learnt from it.
  count: "Notes, kept word for word and hidden from readers: {count}"
  preview: Your notes
  quoted: "“{quotation}” (note {entry}, {title})"
  unread: The notes not yet read
  read_too: The price includes the notes not yet read.
  why: I sort your notes into cast, world and threads. Each record quotes you, and counts as your word. Unfilled template fields are skipped.
  learnt: "Records from your notes, each with its quotation: {count}."
  unfounded: "Not kept, since the notes do not have their quotation: {count}."
sorting:
  title: Chapters and notes
  which: Which is the book?
  why_ask: More than one set of files could be the book. Choose one, and the others are left out.
  role: {chapters: Chapters, notes: Notes, left: Left out, open: Undecided}
  line: "{number}. {role} | {what}"
  folder: "{folder}/ (files: {count})"
  files: "{names} and more, {count} in all"
  more: "More groups, shown under Change: {count}"
  hint: "For one file or folder: /import notes NAME, /import chapters NAME or /import leave NAME."
noted:
  plans: "To be written from your outline: {list}"
  plans_replaced: "Replaces the plan that you wrote earlier: {list}"
  plans_cut: "A draft gets only the first part of so long a plan: {list}"
  notes_replaced: "Replaces the book's note of that name: {list}"
  keys: "These seem to hold keys, and are not imported: {list}"
  properties: "Lines of front matter left out: {count}"
button:
  sort_files: Change
  as_chapters: As chapters
  as_notes: As notes
  as_left: Leave out
  remove_note: Remove this note
  study_notes: Read the notes
kind: {note: Note}
step: {read_notes: Read the notes}
reason:
  note: Kept the note {name}
  remove_note: Removed the note {name}
  learn_notes: Read the notes
problem:
  no_such_folder: There is no "{name}" among these files. Use a number from the preview, or the name of a file or a folder.
  which_series: More than one set of files could be the book. Choose one in the preview, or send /import chapters with its number.
  nothing_chosen: No file would be imported. Press Change in the preview, and choose the chapters or the notes.
  nothing_to_sort: I have nothing to keep yet. Paste the text on a new line after those words, or send me the file.
  file_of_keys: '"{name}" seems to be a file of keys, so I will not read it. If it is a manuscript, rename it and send it again.'
  note_has_key: That text seems to hold a key, so I did not keep it as a note. Take the key out, and send it again.
  note_kept_already: I have that note already. Send /notes to see.
  no_such_note: There is no note called "{name}", or there are several. Send /notes for their full names.
