command:
  import: "/import brings in a manuscript. You see the chapters first, and then confirm. If the split is wrong, give one heading, as in /import heading Night Three. /import keep keeps the lines that were left out, and /import lines lists them. To finish: /import confirm, /import confirm append or /import confirm new. For a folder or file in a zip: /import chapters NAME, /import notes NAME or /import leave NAME"
  export: /export sends the book as a file. The whole book comes with its saved blurb and tags. It takes chapters and a format, as in /export 3-6 docx; also txt, epub, md, jsonl. /export workspace adds memory, files and skills
  contents: /contents lists the chapters, and /contents 120 turns to that one. To read one with no number, /read prologue
import:
  how: Import a manuscript
  send_it: Send me the file. I'll show you how it splits into chapters before anything goes into the book.
  in_group: "Send the file to this group, then quote it and @ me.\nOr the book's owner can message me directly: /switch {book} first, then the file."
  upload: Upload the manuscript
  by_link: "Upload the manuscript at this link, then come back to see its chapters. The link takes one upload within {minutes} minutes. Please don't forward it."
  kinds: I read txt, md, docx, epub, or a zip with a file for each chapter, up to {megabytes} MB and {chapters} chapters.
  unreadable: That file could not be imported
  preview: "The chapters of {title}"
  total: "Chapters: {chapters} · {length}"
  into: Confirm, and it goes into {book}. No text or memory there will be overwritten.
  into_untitled: Nothing goes into the book until you confirm, and you can undo it afterwards.
  nothing_new: "{book} has all of this already."
  example_title: Give me one chapter heading
  example_how: "Copy one heading from the manuscript, and I'll split it again at the lines that are written that way. For example:\n/import heading #{id} Night Three"
  left_out: "Lines that will not be in the book: {count}"
  first_left_out: These are the first {count}.
  none_left_out: No line of this manuscript is left out.
  started: Importing. I'll tell you when it's in.
  queued: I'll import it after the task in hand, and tell you when it's in.
  done: Imported into {book}
  unchanged: The text of {book} is unchanged
  next: Importing cost nothing, and the text can be searched now. I have not read it yet. Before I write on, have me read it into memory; you will see the price first.
export:
  done: Exported {book}
noted:
  and_more: "{list} and more, {count} in all"
  no_headings: I found no chapter headings, so it is all one chapter. To split it, give me one heading as an example, or begin each chapter with a line such as "Chapter 1".
  oversized: "Far longer than the others, so a heading may have been missed: {list}"
  gaps: "Missing: {list}"
  empty: "A heading with no text, left out: {list}"
  twice: "There twice with the same text, kept once: {list}"
  set_aside: "Its number repeats or does not fit, so it stays in place without one: {list}"
  renumbered: "The number looks like a slip, and now follows its neighbours: {list}"
  reordered: "Out of order, now sorted by number: {list}"
  differs: "Not what the book has: {list}. The book's text stays, and the file's is kept as another version: see /versions with its number or title."
  damaged: "A few broken characters, shown as �: {list}"
  skipped: "Files not read: {list}"
  notes: "Comments, which are not imported: {count}"
  footnotes: "Footnotes, kept apart from the text as a note: {count}"
  footnotes_left: "Footnotes, which are neither in the text nor kept ({count}): {list}"
  unwritten: "Not written yet, so not in the file: {list}"
  rehearsed: "Rehearsal text, not for publishing: {list}"
  restarts: "Volumes that count from one again now count on, from: {list}"
  joined: "Parts with one number are now one chapter: {list}"
  same: "In the book already: {list}"
  extras: "Without a number: {list}"
  contents: "Lines of contents and repeated headings left out ({count}): {list}"
  page_marks: "Page numbers and running heads left out ({count}): {list}"
  links: "Links, whose words are imported without their addresses: {count}"
  emphasis: "Paragraphs whose italics, bold or other marks become plain text: {count}"
  struck: "Struck-out words are imported as ordinary text ({count}): {list}"
  pictures: "Pictures, which are not imported: {count}"
contents:
  title: Contents of {book}
  none: There are no chapters yet. Send /write to begin, or /import to bring in a manuscript.
  hint: "To turn to a chapter: /contents 120"
  which: Which one?
button:
  import: Import
  import_append: Add after the end
  import_new: As a new book
  import_lines: Lines left out
  import_keep: Keep them all
  import_example: Wrong split
  import_again: Another file
  undo_import: Undo the import
  export_as: As {format}
  contents: Contents
  read_it: Read
  read_on: Read on
task:
  kind: {preview: splitting a manuscript, import: importing a manuscript, export: exporting the book}
step: {split: Split, store: Store, pack: Make the file}
stopped:
  kept_import: Some chapters are in the book. A retry brings in the rest, and /undo takes them out.
reason:
  import: Imported {title}
problem:
  example_too_long: "Give just one chapter heading: one line, of at most {limit} characters."
  no_such_heading: The manuscript has no headings like "{heading}". Copy one chapter heading from it, the whole line.
  manuscript_too_large: The manuscript is over {megabytes} MB (a zip or a docx counts unpacked). Split it, and import the parts in turn.
  too_many_chapters: There are too many chapters, or a number is too high. A book has at most {limit}. Check the headings, or make it several books.
  too_many_lines: The manuscript has over {limit} lines. Split it, and import the parts in turn.
  file_empty: I found no text in "{name}". If it holds pictures or scans, turn them into text first.
  file_unsplit: '"{name}" runs on for over {limit} characters with no chapter heading. Begin each chapter with a line such as "Chapter 1", and send it again.'
  file_old_word: '"{name}" is in the old format of Word or WPS (.doc, .wps). Save it as docx or txt, and send that.'
  file_unsupported: '"{name}" is a {kind} file, which I cannot read. Convert it to txt, docx or epub. For an archive, use zip.'
  file_locked: '"{name}" has a password or copy protection. Save a copy without it, and send that.'
  file_broken: '"{name}" is damaged or incomplete. Save it again, and send that.'
  file_packing: '"{name}" is compressed in an unusual way. Zip it again with the tool that came with your system.'
  file_encoding: I cannot read "{name}" as text. It is damaged, mixes encodings, or is in one that I do not know. Save it as UTF-8, and send that.
  file_garbled: '"{name}" is garbled from line {line}. It may mix encodings, or was once saved in the wrong one. Save the original as UTF-8, and send that.'
  file_bad_line: Line {line} of "{name}" is malformed. Each line is a JSON object with number (a whole number or null), title and text.
  archive_without_text: '"{name}" holds no txt, md, docx or epub file. Save the chapters as one of those, and zip them again.'
  no_upload_address: I cannot receive files here, and have no address for uploads. The operator can set INKROOM_PUBLIC_URL, or run inkroom import FILE on the server.
  no_preview: No manuscript is waiting to be confirmed. Send /import to see how.
  already_imported: "{title} has been imported, or is on its way in, so I won't do it twice. Send /contents to see."
  nothing_to_export: There is no text there to export. Send /contents to see what is written.
  no_such_section: No chapter has "{name}" in its title. Send /contents for the list, or /read with a number.
