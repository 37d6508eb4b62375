kind: {character: Character, world: World, fact: Fact, plot: Plot, thread: Thread, summary: Summary, outline: Outline, preference: Rules, pinned: Pinned, forgotten: Forgotten, unverified: Unverified, archived: Archived}
subkind:
  clock: Story time
  open: open
  paid: paid off
  dropped: dropped
  chapter: Chapter {chapter} in brief
  arc: The arc to chapter {chapter}
  book: The book to chapter {chapter}
  week: A week's log
  idea: The idea
  brief: Brief
  ending: Ending
  beats: Chapter {chapter} {title}
status: {active: in force, held: awaiting a ruling, forgotten: forgotten, withdrawn: withdrawn with its text, unverified: unverified, archived: archived, undone: undone}
origin:
  person: added by {who}, {when}
  plan: made in planning, {when}
  extraction: read from the chapter, {when}
  import: imported {when}
  tidy: made in tidying, {when}
span:
  since: from ch. {chapter}
  between: from ch. {first}, changed in ch. {last}
  replaced: replaced
  beginning: from the start
mark: {public: shown to readers, turning_point: turning point, corrected: corrected, secret: "secret until ch. {chapter}"}
memory:
  all: Latest memories
  of: "Memory: {what}"
  state_now: "{name} now"
  state_at: "{name} at the end of chapter {chapter}"
  aliases: "Also called: {names}"
  none: Nothing here yet. I remember each chapter as I write it, and you can add to it with /remember TEXT.
  hint: Send /memory with an id for its evidence, a name for their state, or any words to search.
  found: "Search: {query}"
  not_found: Neither memory nor the manuscript has “{query}”. Try other words.
  in_manuscript: In the manuscript
remembered:
  title: "Remembered from chapter {chapter}: {count}"
  hint: "To fix one: /memory edit {entry} TEXT"
  unverified: "Not remembered, because I could not find their words in the chapter: {count}. Keep any that are true:"
  more_unverified: /memory unverified lists them all.
  withdrawn: "Withdrawn because the new version no longer says them: {count}."
  cherished: "You had pinned or corrected these. Restore any that you still want:"
  namesakes: In this chapter “{one}” and “{other}” seem to be the same.
entry:
  title: Memory {entry}
  evidence: "{quotation} (chapter {chapter}, version {version})"
  form_label: Correct it to
  form_hint: "To correct it, send: /memory edit {entry} TEXT"
  in_the_story: Over the story
  edits: Edits
  was: "Was: {text}"
  holds_from: It holds from chapter {chapter}.
  always_or_since: Corrected as always having been so; the chapters are unchanged. If it changed later, send /memory since {entry} {chapter}, with the chapter in which it did.
  since_text: from chapter {chapter} {text}
  until_then: "It holds from chapter {chapter}. Until then, {entry} does: {text}"
  replaces: "It replaces {entry}: {text}"
  back: "The earlier {entry} holds again: {text}"
  pin_means: It goes into every chapter's prompt, and I will ask you if a chapter goes against it.
  pin_ended: A later entry has succeeded this one, so the pin counts only in the chapters where it holds.
  unchanged: "{entry} is already so. Nothing changed."
  not_applicable: "That cannot be done to {entry}, which is {status}."
  stale_title: "{entry} has just changed"
  stale_by: "It was edited by {who}, and now reads:"
  stale: "It has changed since you saw it, and now reads:"
  yours_unsaved: "Yours is not saved yet: {text}"
  done:
    remember: Remembered as {entry}
    rule: Rule kept as {entry}
    correct: Corrected {entry}
    change: Change kept as {entry}
    pin: Pinned {entry}
    unpin: Unpinned {entry}
    forget: Forgot {entry}
    restore: Restored {entry}
    decline: Kept {entry}
    accept: Accepted {entry}
    secret: "{entry} is secret"
    show_to_readers: Readers can now see {entry}
    hide_from_readers: Readers no longer see {entry}
    disclose: "{entry} is no longer secret"
    snooze: Snoozed {entry}
    due: Scheduled {entry}
    drop: Dropped {entry}
    paid: Closed {entry}
secret:
  title: Secrets
  until: Until chapter {chapter}, drafts do not see it and reviews watch for it.
  giveaways: "Words that would give it away: {words}. No sentence with them reaches a draft."
  no_giveaways: No giveaway words are set, so a sentence that puts it differently would get through.
  known_to: "Known to: {names}"
  allowed_hint: "Hint allowed: {hint}"
  hint: "To adjust it: /secret {entry} words: one, two; known to: NAME; hint: TEXT"
conflict:
  title: A conflict for you to settle
  none: No conflict is waiting.
  pinned: "Pinned, {entry}: {text}"
  vouched: "You said, {entry}: {text}"
  recorded: "Recorded, {entry}: {text}"
  forgotten: "Forgotten, {entry}: {text}"
  echo: "Chapter {chapter} may be saying it again, so this is held back, {entry}: {text}"
  claim: "But chapter {chapter} has, {entry}: {text}"
  quotation: "In the text: {quotation}"
  still_in_text: "Chapter {chapter} is unchanged, and still says: {quotation}"
  mend: "“{quotation}” must be made to agree with this: {text}"
  more: "After this one: {count} more."
button:
  all_threads: With the details
  correct_this: Correct this one
  hide_this: Keep this one secret
which:
  edit: Which entry should say “{text}”?
  secret: Which entry is secret until chapter {chapter}?
  edit_none: Memory has nothing like it. If it is new, say “remember that…”.
  secret_none: "Memory has nothing like it. Give the truth as a sentence: /secret {chapter} Owen is the informer"
thread:
  title: Threads, the most due first
  none: No thread is open just now.
  due: Due
  resting: Can wait
  appointed: To be paid off in ch. {due}
  weight_1: detail
  weight_2: subplot
  weight_3: main plot
  planted: planted in ch. {chapter}
  idle: "chapters without it: {count}"
  latest: "latest: {text}"
  trifles: Small details are left out.
  hint: /snooze ID puts one off, /drop ID gives it up, and /due ID CHAPTER sets its pay-off.
  after_snooze: No reminder until chapter {chapter}.
  after_due: It will come first as chapter {chapter} nears.
  after_drop: Neither you nor the drafts will be reminded of it.
  after_paid: It counts as paid off, and you will not be reminded of it.
entity:
  aliased: “{other}” now means {name}.
  merged: "“{other}” is now part of {name}. Entries moved: {count}."
  merged_from: Drafts up to chapter {chapter} still treat them as two. If it is only a nickname, undo this and send /merge {other}, {name} always
  split: "“{other}” is now apart from {name}. Entries that use only that name went with it: {count}."
ask:
  correct_me: If that is wrong, just tell me.
  tell_me: To settle it, say "remember that…".
  not_recorded: Not recorded. Neither memory nor the manuscript gives evidence for an answer, and I will not guess.
  passage: "{quotation} (chapter {chapter})"
dream:
  started: Tidying memory now. I will report when it is done.
  queued: I will tidy memory once the chapters in hand are written.
  title: Memory is tidied
  nothing: Nothing needed tidying.
  merged: "Duplicates merged: {count}"
  flagged: "Contradictions for you to settle: {count}"
  archived: "Old minor entries archived: {count}"
  arcs: "Arc summaries written: {count}"
  weeks: "Weeks of the daily log condensed: {count}"
  untouched: Pins and your own entries were not touched. You can roll this back at any time.
  remaining: This compared one batch, and there is more.
history:
  title: History
  none: Nothing in this book has changed yet.
  undone: "{note} · undone by C{number}"
  hint: /history C{number} shows one change, and /undo C{number} takes it back.
undo:
  confirm_chapters: Undo “{change}”? The chapters that it brought, and their memories, leave the book. The text is kept, and this too can be undone.
  confirm_change: Undo “{change}”?
  done: Undid C{number}
  nothing: C{number} could not be undone
  kept: "Changed again since, and so left as they are ({count}):"
  task_cancelled: The chapter’s task was still under way, and is cancelled.
  followers_cancelled: "Chapters queued behind it, also cancelled: {count}."
  text_kept: The text is not lost. /read {chapter} still shows it.
  confirm: Your last change was writing chapter {chapter}. Undoing it takes that version and its memories out of the book; the text is kept.
  alias: The name “{name}”
log:
  title: Daily log
  day: "{date}"
  week: Week of {date}
  chapters: "Chapters: {count} ({numbers})"
  plans: "plans: {count}"
  edits: "edits: {count}"
  dreams: "tidy-ups: {count}"
reason:
  idea: Noted the idea
  plan_brief: Made the brief
  plan_world: Laid down the world
  plan_cast: Made the cast
  plan_chapters: Planned chapters {first} to {last}
  write: Wrote and remembered chapter {chapter}
  read: Read chapter {chapter} into memory
  remember: Added {entry}
  rule: Set the rule {entry}
  correct: Corrected {entry}
  change: Changed {entry} from chapter {chapter}
  pin: Pinned {entry}
  unpin: Unpinned {entry}
  forget: Forgot {entry}
  restore: Restored {entry}
  accept: Accepted {entry}
  decline: Declined {entry}
  secret: Made {entry} secret
  show_to_readers: Showed {entry} to readers
  hide_from_readers: Hid {entry} from readers
  disclose: Lifted the secret on {entry}
  snooze: Snoozed the thread {entry}
  due: Scheduled the thread {entry}
  drop: Dropped the thread {entry}
  paid: Marked the thread {entry} as paid off
  alias: Named {name} “{other}” too
  merge: Merged “{other}” into {name}
  split: Split “{other}” from {name}
  dream: Tidied memory
  undo: "Took back: {change}"
  redo: "Brought back: {change}"
