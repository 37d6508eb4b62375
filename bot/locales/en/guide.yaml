welcome:
  title: Welcome to Inkroom
  body: "I write novels with you and remember what has happened, and you can correct anything that I get wrong.\nStart with a title and a one-line idea:\n/new Fog Harbour: a lighthouse keeper gets a letter thirty years late\nOr look through the sample book, which is in Chinese."
  elsewhere: Already writing on the other platform, Feishu or WeCom? Send me /link me in private there, to have the same books here.
  in_group: In a group, mention me first. I neither answer nor keep your other talk.
help:
  title: Just tell me
  examples: |-
    New book: Fog Harbour: a keeper gets a late letter
    Write the next chapter, end at the door
    Read chapter 1
    Continue chapter 1
    Expand paragraph 3 of chapter 1
    Show the outline
    Remember that he cannot swim
    Undo
    Where is he now?
    Write two chapters every night at 11
    How much have we spent?
    Export
  topics: "Everything has a command too, such as /write:"
topic: {writing: Writing, planning: Planning, revising: Review and revise, guidance: Style and rules, memory: Memory and undo, team: Working together, books: Books and files}
book:
  next_with_idea: I will ask a few questions to pin the book down. Say "start writing" at any point, and I will decide the rest.
  next_without_idea: Tell me your idea; a line will do. Without one, I can ask you about the title, or simply start.
sample:
  title: "The sample book: {book}"
  body: "Its plan and its three chapters, in Chinese, are model-written. The outline gives away the ending, so read the chapters first.\nThis copy is yours to change or continue. To start your own, send /new, a title and an idea."
template:
  title: Start from a template
  own_hint: "From a book of your own: /template TITLE style, world, cast, notes (any of them)"
  chosen: "Template: {name}. {about}"
  switch_title: Change this book's template
  switch_hint: "Or say so: switch to the mystery template"
  switched: The earlier template's rules and skills are gone. Your own rules, the outline and the text are as they were.
  other_form: “{name}” is another form, which this book's plan and text would not fit. It can start a new book, and this one is kept.
  applied: The “{name}” template is in place
  copied: "Copied from {book}: {parts} ({count} entries)"
  left_behind: "Left behind, for naming that book's people or secrets: {count}."
  which: From which book shall I take the {parts}? It must be one that you own or edit.
  which_label: Title
  which_hint: "Send: /template TITLE {parts}"
  next: "It is a copy, with no link to its source. Now give me a title and an idea: /new Fog Harbour: a keeper gets a late letter"
  next_titled: It is a copy, and yours to change.
  part: {style: style|rules|voice, world: world|setting, cast: cast|characters|people, notes: notes}
talk:
  confirm: Shall I do this? Say yes, or tap.
  unsure: I am not sure. Is this what you mean?
  name_guessed: I had to guess where my name ends. If it has a space, the operator can set INKROOM_WECOM_BOT__NAME, and I will stop asking.
  declined: All right, I will not.
  not_understood: I could not tell what to do. Put it another way, or see what I can do.
  offer: If you like, I can do this.
  do_it: Do that
  do_number: Do no. {number}
  quotation: "Chapter {chapter}, paragraph {paragraph}: {text}"
  misquoted: "Quotations left out because they are not in the book: {count}."
  # What the model is shown.
  chapter: Chapter {chapter} {title} (version {version}, {length} words, {count} paragraphs)
  only_planned: " (only planned, not yet written)"
  nothing_found: Nothing found.
  refused: "Not done: {why}"
  length: "{length} words"
  takes: "{count} takes"
  count: "{brief}; {count} options"
  tool:
    read_chapter: Read a chapter, with its paragraphs numbered. Give a version only to read an old one or an alternative.
    search: Search the book's memory and text by keywords, for the best few matches.
    look: Run a command that only shows something, for your eyes alone, such as /sheet Mara, /find PHRASE, /outline, /threads, /notes, /tasks or /help COMMAND.
    edit_passage: "Change one passage: expand, tighten, polish, describe, change the viewpoint, delete, or insert. Name paragraphs with first and last (read them first); one sentence by copying it into sentence; an insertion with insert_after. If they quoted the passage, give none of these. takes is how many alternatives to offer; leave it out to change the text directly. To rework an alternative, give its \"chapter\" and \"version\", with takes 1. instruction is in their own words, and defaults to their whole message."
    continue_chapter: Write on from the end of a chapter's text. length is that of the new part, and direction is where they want it to go. If they brought text of their own, set authors_text to {{message:2-7}}, {{quoted}} or {{file}}, covering only the lines of story.
    brainstorm: "Offer choices: names, ways out of a corner, titles for the book or a chapter, a blurb with tags, or other ideas. brief says what is wanted, and defaults to their whole message. count is how many, if they said."
    run: Run up to three commands, whose results they see directly. reply is usually empty. If you doubt what they mean, set sure to false.
    answer: Answer them. quotations are your evidence, each one sentence copied from the book, which code checks and shows below the answer. offers are up to three next steps, as whole commands, which run only if they tap one.
  line: {bot: "You: {text}", sender: "They: {text}", other: "Someone else: {text}"}
  state:
    at_hand: The chapter last worked on is chapter {chapter}.
    half_written: Chapter {chapter} is half written. If they say that it is finished, use /keep {chapter}.
    quoted: The text that they quoted is from chapter {chapter}.
    no_book: There is no book here yet. If they describe a story to write, use /new, with a title of your own if they give none.
    interviewing: "You are waiting for answers to: {questions} If they answer or add to the idea, use one /answer: all their choices first, then the rest in their own words, as in /answer 1A 2C the rest."
chat_log:
  title: Said in this chat
  none: Nothing like that was said in this chat. Try other words.
file:
  title: The book's files
  hint: "Open one: /file SOUL.md. Start a note: /file map.md TEXT"
  edit_hint: "Add a line: /file {name} TEXT. Replace it all: /file {name} = TEXT"
  form_label: The whole file
  empty: It is empty.
  saved: Saved {name}
  only_latest: (The latest {count}. /memory finds the rest.)
  called: {identity: identity, soul: persona, agents: rules, thesis: thesis, feedback-log: feedback, user: me, memory: memory, log: log}
  about:
    identity: What kind of writer I am
    soul: My temper, and what I never do
    agents: Working rules; a heading such as "## Drafting" gives some to one agent
    thesis: What the book is about
    feedback-log: Your corrections, which every agent sees
    user: About you; used only in your private chat
    memory: The memory at a glance; read-only
    log: What was done each day; read-only
    note: A note; it can be searched, and is not in every prompt
  over:
    mark: over budget
    whole: "{name} is over its budget ({size}). All of it is saved, but I will not read the excess. Please trim it."
    agents: "{name} is over its budget ({size}). Every rule still holds, but they crowd out memory. Please trim it."
    feedback-log: "{name} is over its budget ({size}). I will no longer read the oldest lines. Make a /rule of any that still matter."
    note: "{name} is over its budget ({size}). All of it is saved, but shorter notes are easier to find."
entry:
  done: {feedback: "Noted the correction {entry}"}
button:
  sample: Sample book
  templates: Templates
  change_template: Change
  new_from_template: Start a new book
  use: Use this
  files: All files
  save_file: Save
  confirm: Do it
reason:
  file: Edited {name}
  template: Started from “{name}”
problem:
  no_such_file: There is no file "{name}". /file lists them. A new note's name must end in .md.
  private_file: "{name} is your own, and is read and edited only in private. Send me /file {name} there."
  read_only_file: "{name} is made from the records and cannot be edited. To correct a memory, send /memory edit ID TEXT."
  file_too_long: The file would have {length} characters, and the most is {limit}, so it was not saved. Trim it, or split it into notes.
  too_many_notes: A book has at most {limit} notes. Remove one first with /file NAME clear.
command:
  feedback: /feedback TEXT · point out a fault, for every agent to see from now on
  file: "/file · the persona, rules, thesis and notes. Add a line: /file SOUL.md TEXT. Replace it all: /file SOUL.md = TEXT"
  template: "/template · start from a template; change this book's: /template switch mystery; start from your own book: /template TITLE style, world, cast; adapt a range in a new book: /template drama adapt 1-10"
  sample: /sample · open a model-written sample book
  chatlog: /chatlog WORDS · search what was said to me in this chat
