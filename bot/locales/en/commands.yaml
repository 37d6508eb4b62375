command:
  write: "/write · write one chapter or several. Alone, the next. With a number and an instruction: /write 3 900 words, end at the door. Several: /write 1-3 or /write next 5. With a cap: /write 4-8 at most 20"
  rewrite: /rewrite 3 INSTRUCTION · write a chapter again; the old version is kept
  read: /read 3 · read a chapter. /read 3v1 for an old version, /read 3 file for a txt
  rule: "/rule TEXT · a rule for every chapter. For example: /rule 1000 words per chapter"
  tasks: /tasks · what is running, and what has stopped
  cancel: /cancel · stop work. All of it, or the task whose number you give
  retry: /retry · go on from the step that stopped; takes a task's number too
  memory: "/memory · see memory. Add an id, a kind, a name, a chapter or any words: /memory M12, /memory character, /memory Mara ch30"
  remember: /remember TEXT · add a fact. Start with "from chapter 5" if it holds only from then
  memory_edit: "/memory edit M12 TEXT · correct an entry. For a change in the story: /memory edit M12 from chapter 5 TEXT. With no id, it lists the likely entries"
  memory_since: /memory since M12 5 · make the last correction hold only from a given chapter
  pin: /pin M12 · put it in every prompt, and let no chapter change it
  unpin: /unpin M12 · take the pin off
  forget: /forget M12 · remove an entry, and keep it from coming back
  restore: /restore M12 · bring back a forgotten or archived entry
  ask: /ask QUESTION · an answer with its chapter and quotation
  sheet: "/sheet NAME · a person's rank, money, things, debts and knowledge. Add a chapter as in /sheet Ann ch30. For each line's quotation: /sheet sources Ann"
  track: /track NAME · have the sheets track one more line, or use a scale. For example /track page < squire < knight, or /track 1 crown = 20 shillings
  untrack: /untrack NAME · drop a line from the sheets, or a whole part. For example /untrack things
  threads: /threads · open threads, the most due first; /threads all adds the small details
  snooze: /snooze M12 · put a thread off. Ten chapters, or /snooze M12 40 until chapter 40
  due: /due M12 30 · set the chapter that pays a thread off
  drop: /drop M12 · give a thread up
  paid: /paid M12 · close a thread that the text has already paid off
  secret: "/secret 23 Owen is the informer · keep it from the prose until a given chapter. You may add: ; words: informer, spy; known to: Ida; hint: he avoids the police. For an entry: /secret M12 23, or /secret 23 about: Owen. To lift it: /secret M12 off. To let readers see an entry: /secret M12 show"
  alias: /alias Mara Quill, the Keeper · add another name
  merge: /merge the Stranger, Owen ch12 · the first is the second, as that chapter (or the latest) reveals. For a nickname, end with always
  split: /split the Stranger · that name is somebody else
  why: /why 3 · the memories that a chapter was written from
  conflicts: /conflicts · clashes that wait for your ruling
  accept: /accept M12 · settle a conflict for this entry
  decline: /decline M12 · settle a conflict against this entry
  history: /history · who changed what; /history C5 for one change
  log: /log · what was done, day by day
  undo: /undo · take back a change. Your last, or /undo C5 for any one, keeping what came later
  dream: /dream · merge duplicates, flag contradictions and archive what is stale
  new: "/new TITLE: a one-line idea · start a book"
  books: /books · your books and this chat's
  switch: /switch TITLE · change to another book
  rename: /rename TITLE · rename this book
  language: /language en or /language zh · the language that I answer in
  help: /help · the commands
