verbatim: "{text}"
separator: ", "
about: "{about}: {text}"
said: "{sentence}\nThe provider said: {said}"
chapter: Chapter {chapter}
chapter_titled: Chapter {chapter} · {title}
page: Page {number} of {pages} · {count} in all
length: {zh: "{count} characters", en: "{count} words"}
language_set: I will answer in English from now on.
usage: "I could not make that out. It is typed like this:\n{usage}"
plain_words: For now I understand only commands, which start with /. Send /write for the next chapter, /ask with a question about the book, or /remember with a fact. If I have something wrong, find it with /memory and a word or two.
file_without_command: I have "{name}". Manuscripts cannot be imported yet. If it is an idea or an instruction, quote it and send /new TITLE or /write.
unknown_command: There is no /{typed}.
did_you_mean: There is no /{typed}. Did you mean /{name}?
rehearsal: "Rehearsal: this is put together from stock sentences, at no cost. To connect a real model, the operator sets INKROOM_MODEL__BASE_URL, INKROOM_MODEL__API_KEY and INKROOM_MODEL__NAME."
rehearsal_brief: Rehearsal. Set INKROOM_MODEL__BASE_URL and the rest to connect a real model.
toast: {open: "Got it, working on it", done: Done, refused: "Not done: see below", failed: "Something went wrong: see below"}
role: {owner: owner, editor: editor, writer: writer, reader: reader}
person:
  operator: the operator
  unnamed: member {number}
  on_behalf: Inkroom (for {name})
welcome:
  title: Welcome to Inkroom
  body: "I write novels with you and remember what has happened, and you can correct anything that I get wrong.\nStart with a title and a one-line idea:\n/new Fog Harbour: a lighthouse keeper gets a letter thirty years late\nThen send /write."
  in_group: In a group, mention me first. I neither answer nor keep your other talk.
help:
  title: The main commands
  body: "/new TITLE: idea · start a book\n/write · write the next chapter\n/read 3 · read chapter 3\n/memory · see and fix memory\n/ask QUESTION · ask about the book\n/undo · take back your last change"
topic: {writing: Writing, memory: Memory, story: Story, history: History, books: Books}
book:
  titled: “{title}”
  untitled: The untitled book
  created: "{book} is ready"
  next_with_idea: Send /write, and I will make a brief, a world, a cast and an outline, then write chapter 1.
  next_without_idea: Send /write, and I will work from the title. If you have an idea, put it after /write.
  former_kept: "{book} is still there: send /books to switch back."
  shelf: Books
  shelf_hint: "To change: /switch TITLE or its number"
  current: "Current · chapters: {chapters} · {id}"
  other: "Chapters: {chapters} · {id}"
  switched: Now on {book}
  written: "Chapters so far: {chapters}."
  opened_to_group: Everyone in this group can now read and change this book.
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
  next_conflict: Next conflict
  since: Only from ch. {chapter}
  go_ahead: Do it anyway
  undo: Undo
  undo_earlier: Undo C{number}
  redo: Redo
  merge: Merge
  snooze: Snooze
  drop: Drop
  conflicts: Settle conflicts
  details: Details
  roll_back: Roll back
  dream_on: Tidy more
