verbatim: "{text}"
separator: ", "
about: "{about}: {text}"
said: "{sentence}\nThe provider said: {said}"
chapter: Chapter {chapter}
chapter_titled: Chapter {chapter} · {title}
page: Page {number} of {pages} · {count} in all
length: {zh: "{count} characters", en: "{count} words"}
counted:
  sentences: sentences {count}
  chapters: chapters {count}
  plans: plans {count}
  entries: memories {count}
  withdrawn: "{count} withdrawn"
  added: "{count} new"
language_set: I will answer in English from now on.
usage: "I could not make that out. It is typed like this:\n{usage}"
unknown_command: There is no /{typed}.
did_you_mean: There is no /{typed}. Did you mean /{name}?
rehearsal: "Rehearsal: this is put together from stock sentences, at no cost. To connect a real model, the operator runs inkroom setup."
rehearsal_brief: Rehearsal. Run inkroom setup to connect a real model.
toast: {open: "Got it, working on it", done: Done, refused: "Not done: see below", failed: "Something went wrong: see below"}
role: {owner: owner, editor: editor, writer: writer, reader: reader}
person:
  operator: the operator
  unnamed: member {number}
  on_behalf: Inkroom (for {name})
book:
  titled: “{title}”
  untitled: The untitled book
  is_in_other: "{book} has no chapter {chapter} yet. Do you mean {other}?"
  none_here: There is no book here yet. To start one, send /new with a title and an idea.
  created: "{book} is ready"
  former_kept: "{book} is still there: send /books to switch back."
  shelf: Books
  shelf_hint: "To change: /switch TITLE or its number"
  current: "Current · chapters: {chapters}"
  other: "Chapters: {chapters}"
  switched: Now on {book}
  written: "Chapters so far: {chapters}."
  opened_to_group: Everyone in this group now has this book. /members shows their roles.
  renamed: "{former} is now {book}."
  not_current: This is about {book}. Typed commands act on the current book.
button:
  help: All commands
  run: Send /{name}
  write: Write chapter {chapter}
  write_count: Write {count} more
  write_range: Write {first} to {last}
  queue: Queue chapter {chapter}
  rewrite: Rewrite chapter {chapter}
  read: Read chapter {chapter}
  outline: Outline
  why: What it drew on
  used: What was used
  left_out: What was left out
  chapter_memory: Its memories
  memory: Memory
  cast: Cast
  world: World
  threads: Threads
  all: All {count}
  previous: Previous
  next: Next
  switch: Switch
  cancel: Cancel
  retry: Retry
  resume: Resume
  open: Open
  open_entry: Open or edit
  save: Save correction
  pin: Pin
  unpin: Unpin
  forget: Forget
  restore: Restore
  accept: Accept
  keep: Keep the old
  take: Go by the chapter
  keep_forgotten: Leave it out
  take_anyway: Record it
  mend_text: Mend that sentence
  next_conflict: Next conflict
  since: Only from ch. {chapter}
  go_ahead: Do it anyway
  undo: Undo
  undo_earlier: Undo C{number}
  redo: Redo
  merge: Merge
  nickname: Only a nickname
  snooze: Snooze
  drop: Drop
  conflicts: Settle conflicts
  details: Details
  roll_back: Roll back
  dream_on: Tidy more
