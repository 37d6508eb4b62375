locked:
  title: Open this page with its link
  text: Send /web to Inkroom in Feishu or WeCom, and it will send you a link in private. The operator uses the link with the access token, which inkroom serve shows as it starts.
conversation: Chat
message: Message
placeholder: Message, or /help
keys: Enter sends, Shift + Enter starts a new line
send: Send
thinking: Thinking…
unsaved: Not saved
only_spaces: Write something here, and not only spaces.
latest: New messages ↓
expand: Read it all
collapse: Show less
download: Download
offline: Inkroom is out of reach. Trying again…
attach: Import
attach_hint: Import a manuscript. You can also drop files on this page
upload:
  title: Upload a manuscript
  kinds: txt, md, docx, epub, or a zip with a file for each chapter, up to {megabytes} MB. A large file takes a moment.
  send: Upload
  done_title: Uploaded
  done: Go back to the chat to see its chapters. Nothing goes into the book until you confirm.
  gone_title: This link no longer works
  gone: It has been used, or it is too old. Send /import in the chat for another.
stage:
  pending: not started
  running: in progress
  completed: done
  failed: failed
  skipped: skipped
error:
  unreachable: Inkroom is out of reach. What you typed is kept; try again in a moment.
  locked: 'You are signed out, and what you typed is kept. Open a new link in this browser: from /web, or for the operator, from the terminal.'
  foreign: The request did not seem to come from this page. If you use a reverse proxy, have it keep the Host header.
  too_long: This message is over 50,000 characters. Send it in parts.
  blank: The message is empty. Write something first.
  malformed: The request was not in the expected form. Reload the page and try again.
  not_stored: The message could not be saved. Try again in a moment, and if it still fails, see the server's log.
  file_too_large: That is over 50 MB. Split it, and import the parts in turn.
  no_file: No file was chosen.
  file_gone: That file is no longer kept. Export it again.
  operator_only: Only the operator can do this.
  role: Your role in this book does not let you see this.
  long_change: This book is in the middle of a large change. Try again in a moment.
  not_there: There is nothing here. It may have been removed, or it is not yours to see.
  not_done: That was not done, perhaps because too much came at once. Try again in a minute.
  slow: It was sent, and has no answer yet. The answer will come in the chat.
shut_out:
  title: Too many failed sign-ins
  text: Try again in {minutes} minutes. Browsers that are signed in are not affected.
enter:
  title: Open the workbench
  text: This link works once. To use another browser, open it there before you press the button.
  button: Sign in
  gone_title: This link no longer works
  gone: It has been used, or it is too old. Send /web in the chat for another.
  back: Signed in already? Go to the workbench
no_messages: 'Direct the work from here: ask for the next chapter, a change, or a fact from the book.'
skip: Skip to the content
sections: Sections
section:
  manuscript: Book
  memory: Memory
  story: Story
  tasks: Tasks
  settings: Settings
other_language: 中文
theme: Switch between light and dark
close: Close
back: Back
save: Save
cancel: Cancel
again: Try again
untitled: Untitled
archived: Archived
reader_view: As a reader, you see only what the manuscript has said.
chapter: Chapter {number}
chapters: 1 chapter|{count} chapters
chapter_span: Chapters {first}–{last}
volume: Volume {number}
version: Version {number}
length:
  zh: '{count} chars'
  en: 1 word|{count} words
pages: '{first}–{last} of {count}'
previous_page: Previous
next_page: Next
rehearsal:
  tag: Rehearsal
  about: 'This is a rehearsal: everything works and is free, but the prose is put together from stock sentences.'
home:
  title: You direct. It writes, and remembers.
  about: Inkroom writes long novels with you. Plan, write and revise in the chat. It keeps every character and thread in a memory that quotes its evidence, and that you can correct.
  shelf: Your books
  current: open now
  sign_out: Sign out
  sample:
    title: Look through the sample
    text: Three chapters in Chinese, with their outline, cast and threads. This copy is yours to change.
    open: Open the sample book
  import:
    title: Bring a manuscript
    text: txt, md, docx or epub. You see how it splits into chapters before anything is kept.
    choose: Choose a file
  new:
    title: Start a new book
    text: A title and one sentence are enough.
    name: Title
    idea: The idea
    example: A ferryman finds that every passenger is already dead
    marks: A title cannot have quotation marks inside it. Take them out.
    rehearse: Rehearse it
    begin: Begin
  model:
    title: Connect a real model
    text: For now the prose is put together from stock sentences. Connect DeepSeek, Qwen, OpenAI or a model of your own to write for real.
    connect: Connect a model
    ask: Ask the operator to do this.
contents:
  empty: No text yet
  stray: "An unsaved draft's chapter is no longer in the book: “{start}”, {length}."
  stray_open: Open the draft
  title: Contents
  chapters: Chapters
  write: Write chapter {number}
  own: Write it myself
  own_unsaved: Go on with my draft
  import: Import
  export: Export
  draft: draft
  published: published
  unfinished: half written
  unsaved: unsaved
  last_read: last read
  resume: 'Read on: {name}'
  latest: 'Latest: {name}'
  format:
    txt: Plain text
    docx: Word
    epub: EPUB
    md: Markdown
    zip: Everything, as a zip
  none:
    title: No chapters yet
    text: Have the first one written, write it yourself, or import a manuscript.
reader:
  unread: This chapter has changed, and memory has not caught up.
  remember: Update memory
  size: Text size
  versions: 1 version|{count} versions
  edit: Edit
  edit_unsaved: Resume editing
  previous: Previous chapter
  next: Next chapter
  draft: This is a draft, and is not in the book yet.
  not_current: This is version {number}, which is not the one in the book.
  current: Read the current one
  unfinished: This chapter is half written, so it is not yet reviewed or remembered.
  go_on: Go on
  finish: It is finished
  unapproved: This chapter awaits an editor's approval.
  approve: Approve
  rehearsal: Rehearsal text, made of stock sentences. Not for publishing.
  review: Review this chapter
  memory: Memory as of here
  plan: This chapter's plan
comment:
  label: Comment (select words first to attach it to them)
  example: This goes by too fast
  submit: Comment
versions:
  title: Versions
  read: Read
  use: Use this one
  restore: Restore
  from: From
  to: To
  changed: 1 paragraph differs|{count} paragraphs differ
  same: The two texts are the same.
  only_one: There is only this one. After a change, you can compare them here word by word.
editor:
  title: Chapter title
  text: Chapter text
  begin: Begin here…
  save: Save
  propose: Propose
  discard: Discard
  discard_sure: Discard what you have not saved? It cannot be brought back.
  kept: kept on this device
  not_kept: this browser cannot keep it, so save soon
  about: Saving calls no model, and the old versions stay. The model reads the chapter into memory when you finish it, or leave after revising it.
  about_proposal: You are a reader, so your changes go to the editors as a proposal.
  saved: saved
  saving: saving…
  merged: saved, and merged with other changes
  finish: Finish the chapter
  done: Done
  half: Save as half written
  blank: There is no text, so nothing was saved. To take the chapter out, send /remove in the chat.
  moved: While you were editing, this chapter got version {number} ({origin}). Saving will merge the two.
  their_changes: See what changed
  overlaps: You both changed one passage. Which stays? The rest is merged, and both texts are kept as versions.|You both changed {count} passages. Which stay? The rest is merged, and both texts are kept as versions.
  mine: Mine
  theirs: Version {number}
  removed: (removed)
  keep_mine: Keep mine
  keep_theirs: Keep theirs
  keep_both: Keep both
  gone: This chapter is no longer in the book. What you typed is still here.
  as_new: Make it a new chapter
  renumbered: This draft was begun as {was}. The contents have changed since, and saving makes it {now}.
  as_version: Save it to {name} instead
  download_mine: Download mine
find:
  open: Find and replace
  title: Find
  instead: Replace with
  previous: Previous match
  next: Next match
  none: No match
  replace: Replace
  replace_all: Replace all
  replaced: Replaced 1 match|Replaced {count} matches
  undo: Undo
places:
  title: Find and replace in the book
  find: Find
  preview: Preview
  instead_hint: Leave empty to delete
  total: '{count} place in {chapters}|{count} places in {chapters}'
  count: '{count} place|{count} places'
  none: “{phrase}” is not in the book.
  paragraph: ¶ {number}
  replaced: Replaced “{old}” with “{new}”.
  deleted: Deleted “{old}”.
export:
  from: From chapter
  to: To chapter
tools:
  title: Writing tools
  expand: Expand
  tighten: Tighten
  polish: Polish
  go_on: Continue
  instruct: Ask
  hint: Select text to expand, tighten or polish it
  your_wish: Your instruction
  wish_example: How should it change? Say, show her hesitating
  go_on_example: What goes at the caret? Say, the rain begins
  send: Write
  writers_only: Continuing and rewriting are for writers.
  wish:
    expand: Expand it
    tighten: Tighten it
    polish: Polish it, keeping its meaning and length
    go_on: Go on from here for a paragraph or two
takes:
  title: Takes
  nth: Take {number}
  sending: Getting ready…
  queued: Waiting for the task ahead. You can go on typing.
  writing: Writing…
  accept: Accept
  again: Two more
  stop: Stop
  stopped: Stopped. Your text is as it was.
  compare: Compare
  fold: Fold the takes away
  unfold: Show the takes
  dismiss: Use none
  changed: The passage has changed, so a take no longer fits. Undo the change, or select it again.
  unsaved: The text is not saved yet, so nothing was done. Save it and try again.
at_hand:
  people: People
  findings: Notes
  nobody: This chapter names nobody whom memory knows yet.
  as_of: As this chapter ends
  blank: Nothing is on this sheet by the end of this chapter.
  no_findings: This chapter has no open findings or comments.
  reworded: Since reworded
memory:
  tab:
    entries: Entries
    conflicts: Conflicts
    dreams: Dreams
    changes: Changes
  search: Search a name, an id or any words
  kinds: Kinds
  all: All
  as_of: As of which chapter
  at: As of chapter {number}
  now: As of now
  count: 1 entry|{count} entries
  only: Only {name} ×
  in_the_text: In the manuscript
  none:
    title: Nothing is remembered yet
    text: After each chapter, its people, facts and threads are recorded here with their quotations.
  no_match:
    title: Nothing matches
    text: Try other words or another kind, or move the slider to a later chapter.
remember:
  label: Add a fact
  example: The ferryman is left-handed
  submit: Remember
entry:
  upcoming: still to come
  edit: Edit
  history: History
  pin: Pin
  unpin: Unpin
  forget: Forget
  restore: Restore
  text: Correct it to
  since: From which chapter (optional)
  since_hint: Leave it empty if it was always so. Give a chapter if the story changes there.
  save: Save the correction
  undo: 'Undo: {reason}'
conflicts:
  about: What was newly written clashes with memory. You decide which holds.
  standing: What memory holds
  claim: The new claim
  for_standing: Keep this
  for_claim: Take this
  none:
    title: No conflicts
    text: When a chapter contradicts something that you pinned or corrected, it waits here for your ruling.
dreams:
  start: Tidy now
  about: It merges duplicates, flags contradictions and archives what is stale.
  none:
    title: No Dream yet
    text: 'A Dream tidies memory: it merges duplicates, flags contradictions and archives what is stale. Each can be undone.'
changes:
  about: Any change can be undone by itself, keeping what came later.
  none:
    title: No changes yet
    text: Who changed what, and when, is listed here.
story:
  tab:
    outline: Outline
    world: World
    cast: Cast
    threads: Threads
    sheets: Sheets
    appearances: Appearances
    relations: Relations
    figures: Figures
  chapters: Chapter
outline:
  brief: The brief
  ending: The ending
  written: '{percent}% written'
  ahead: to come
  retitle: Retitle
  title: Title
  text: Change to
  earlier: Move earlier
  later: Move later
  plan: Plan the book
  none:
    title: No outline yet
    text: Have it draft the brief, the volumes and the first chapters, then adjust them in the chat.
world:
  about: The world as the story opens. Later changes are in Memory.
  label: Have it change the world
  example: Move the ferry to the Severn
  submit: Ask
  none:
    title: No world yet
    text: Add a line yourself, or have it draft one.
law:
  label: Add a line yourself
  example: The ferry runs only on foggy nights
  submit: Add
cast:
  about: The people as the story opens. Later changes are in Sheets and Memory.
  label: Have it add or change people
  example: Add a rival who owns the boatyard
  submit: Ask
  none:
    title: No cast yet
    text: Say whom you need, and it drafts them.
trait:
  add: Add a line
  label: About this person
  example: left-handed, and afraid of water
  submit: Add
  of: '{name}: {text}'
threads:
  about: A ring is the planting, a small dot a step, and a large dot the end. A dotted line is still open.
  open: Planted in {first}, still open
  paid: Planted in {first}, paid off in {last}
  dropped: Planted in {first}, dropped
  due: due in {number}
  snoozed: put off until {number}
  snooze_it: Put off
  snooze_label: Put off until chapter
  due_it: Set pay-off
  due_label: Pay off in chapter
  paid_it: Already paid off
  drop_it: Drop
  none:
    title: No threads yet
    text: Each thread that a chapter plants is drawn here, up to its pay-off.
appearances:
  about: The chapters that name each person, or in which memory recorded something of them. A name leads to the entries.
  seen: Once, in {last}|{count} chapters, last in {last}
  more: These appear most, of {count} people.
  none:
    title: Nobody has appeared yet
    text: Once there is a chapter, this shows who appears when.
sheets:
  person: Person
  chapter: As of chapter
  line: "{name}: {value}"
  about: Balances are summed from their transactions. A line leads to its entry, where it can be corrected.
  blank: Nothing is on this sheet by the end of this chapter.
  none:
    title: Nobody yet
    text: Once there is a chapter, this shows each person's rank, money, things and debts.
relations:
  about: How they stand to each other now. A name leads to the entries.
  some: The best connected, and how they stand now. A name leads to all of that person's entries.
  none:
    title: No relations yet
    text: When memory records how two people stand, a line joins them here.
figures:
  length: Length
  cost: Cost
  tokens: '{count} tokens'
  sum: '{total} in all, and {average} a chapter (the dashed line).'
  grouped: ' Each bar is the mean of {count} chapters.'
  free: No model was called for these chapters.
  unpriced: A model has no price set, so cost is shown in tokens.
  table: As a table
  none:
    title: No figures yet
    text: Once there is a chapter, its length and cost are drawn here.
tasks:
  about: Tasks run in the background, and go on if you close this page.
  under_way: '{count} under way'
  cancel: Cancel the task
  retry: Retry
  resume: Go on
  read: Read the chapter
  attempts: '{count} attempts'
  seconds: '{seconds} s'
  call: '{model} · {outcome} · {input_tokens} tokens in ({cached_tokens} cached) · {output_tokens} out · {seconds} s'
  prompt: Sent to the model
  answer: Its answer
  input: Input
  output: The step's output
  nothing: (nothing)
  pruned: (no longer kept)
  none:
    title: No tasks yet
    text: Writing, reviewing and importing are tasks. Here you can see what each step did and what it cost.
settings:
  tab:
    files: Files
    rules: Rules
    style: Style
    skills: Skills
    members: Members
    budget: Budget
    schedules: Schedules
    model: Model
    platforms: Chat apps
files:
  about: These files tell the model who it is and how to write. The shorter they are, the better they work.
  empty: empty
rule:
  label: Add a rule for every chapter
  example: 1500 words per chapter
  submit: Add
rules:
  none:
    title: No rules yet
    text: 'Length, point of view, words to avoid: say it once, and every chapter follows it.'
sample:
  label: Paste a sample of the style that you want
  hint: At least 200 words. What is learnt from it goes into every later chapter.
  submit: Learn this style
skill:
  label: Install a skill of your own
  hint: Paste a whole SKILL.md, with its name and description at the top.
  submit: Install
skills:
  about: A skill is a page of craft. Once on, it is given to the model in the steps that it is for.
  enabled: 'on'
  enable: Turn on
  install: Turn on
  disable: Turn off
  remove: Remove
  read: Read it
members:
  about: Readers read and comment. Writers also write. Editors also approve chapters and proposals. Owners manage members.
  you: This is you
  remove: Remove from the book
  newcomers: Newcomers
  newcomers_about: The role that somebody in the group gets on first speaking.
  approval: Approval
  approval_on: An editor approves each chapter before the next is written.
  approval_off: Writing goes on without waiting for an editor.
  approval_start: Turn on
  approval_stop: Turn off
  proposals: Open proposals
  invite: Invite
budget:
  day: Most in a day ({currency})
  book: Most for the book ({currency})
  no_cap: No cap
schedule:
  label: When to write, and how much
  example: every night at 11 write two chapters, at most 20
  submit: Schedule
advice:
  # A regular expression for the words of the bot's advice that `open` replaces.
  setup: '(?:the operator runs|[Rr]un) inkroom setup'
  open: open Settings › Model
  field: '{field} in Settings › Model'
platforms:
  about: Scan a code to create the bot in Feishu or WeCom. It needs no restart and no public address. For a bot that you already have, run inkroom setup.
  scan:
    feishu: Connect Feishu or Lark
    wecom_bot: Connect WeCom
  connected:
    feishu: Feishu is set up.
    wecom_bot: The WeCom AI bot is set up.
  code: The QR code to scan
  link: Or open its link
model:
  connected: Connected to {name} at {base_url}.
  field:
    provider: Provider
    base_url: Address
    api_key: API key
    name: Model name
    window: Context window (optional)
  named:
    provider: “Provider”
    base_url: “Address”
    api_key: “API key”
    name: “Model name”
    window: “Context window”
  key_hint: It stays on the server and is never shown again. A local server may need none.
  key_kept: Saved. Leave it empty to keep it
  window_hint: In tokens. Leave it empty unless the server does not tell it.
  connect: Test and connect
  disconnect: Disconnect
  disconnect_sure: This goes back to rehearsal and deletes the saved key. Your books stay, but later chapters, scheduled ones too, are stock text. Disconnect?
  disconnected: Disconnected, and the key is deleted. This is a rehearsal now.
  busy: A task is still using this model. Let it finish, or cancel it, and then disconnect.
  testing: Testing, with one small call…
  saved: It is connected, and needs no restart. To see which work it is fit for, run inkroom eval in a terminal.
  not_saved: Nothing was saved.
  mended: That is filled in for you. Try again.
  wrong:
    provider: Choose a provider from the list.
    base_url: Give the whole address, such as https://api.deepseek.com.
    name: Give the model's name, as the provider spells it.
    window: Give the window as a whole number of 2048 or more, such as 32768, or leave it empty.
  form: the form
  environment: the environment
  fixed: '{name} is set in {place}, which outranks what this form saves. Change or remove it there, and restart.'
  other_workers: Processes that share this data folder follow by themselves. Those on other machines keep their own model until you set it there.
