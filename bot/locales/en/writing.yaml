write:
  gap: The inserted chapter {chapter} is still empty. Which shall I write first?
  no_idea: "I do not know what to write yet. Start with a title and an idea: /new Fog Harbour: a lighthouse keeper gets a letter thirty years late"
  exists: Chapter {chapter} is already written. Write it again? The old version is kept.
  changed_since: Chapter {chapter} has a newer version by now. Read it before you decide to rewrite it.
  earlier_missing: Earlier chapters are missing before chapter {chapter}. The next to write is chapter {free}.
  count_or_number: Do you mean {number} more chapters, or chapter {number}?
  under_way: Chapter {chapter} is already being written. It will be written once, and sent here.
  skipped: "{count} of those are already written and stay as they are. Starting with chapter {chapter}."
read:
  current: "{length} · version {version}"
  candidate: "{length} · version {version}, a draft that is not yet in the book"
  superseded: "{length} · version {version}, which is no longer current"
  rejected: "{length} · version {version}, which was not used"
why:
  title: What chapter {chapter} drew on
  title_left_out: Left out for chapter {chapter}
  sum: "{used} used and {left_out} left out. The prompt was about {tokens} tokens, of {budget} allowed."
  ending: It also saw the end of the last chapter ({count} paragraphs).
  argument: out
  passage: Chapter {chapter}, paragraph {paragraph}
  changed: "{reason}, changed since"
  reason: {plan: its plan, pinned: required, always: always there, named: named in the plan, due: due, recent: recent, found: related, budget: no room, secret: touches a secret}
task:
  list: Tasks
  none: There are no tasks yet.
  cancelled: "Cancelled: {task}. The finished steps are kept."
  cancelled_several: "Cancelled: {task}, and {others} more. The finished steps are kept."
  cancelled_late: Chapter {chapter} was already in the book, and lacks only its memories. Undo takes it out.
  still_going: "Under way: {task}. I will tell you when it is done."
  kind: {chapter: "chapter {chapter}", rewrite: "chapter {chapter} again", question: "“{question}”", dream: tidying memory}
  status: {pending: Queued, running: Running, waiting: Waiting for you, completed: Done, failed: Failed, cancelled: Cancelled, interrupted: Held up by the chapter before}
step:
  catch_up: Read earlier chapters
  brief: Brief
  world: World
  cast: Cast
  outline: Outline
  plan: Plan
  load_context: Recall
  draft: Draft
  save: Save
  review: Review
  repair: Repair
  extract_memory: Remember
  report: Report
  answer: Answer
  compare: Compare
  archive: Archive
  roll_up: Summarise
stage: {prepare: Plan, draft: Draft, review: Review, remember: Remember}
progress:
  pending: "Queued: {task}"
  running: Writing {task}
  completed: "Done: {task}"
  unapplied: "Not yet in the book: {task}"
  failed: "Failed: {task}"
  cancelled: "Cancelled: {task}"
  interrupted: "Held up: {task}"
  then: Then on to chapter {chapter}.
  still: Still working, after {minutes} minutes.
stopped:
  title: "Stopped at “{step}”: {task}"
  kept_chapter: Chapter {chapter} is in the book, but not yet in memory. A retry does only that.
  kept_draft: The draft is saved, and a retry will not write it again.
  kept_steps: The finished steps are kept, and a retry does not pay for them again.
  kept_reading: What was read is in memory, and a retry reads only the rest.
  kept_nothing: Nothing in the book has changed.
  held_up: The chapters after it ({count}) are waiting, and will follow a retry.
report:
  clean: "{length} · review found no errors"
  mended: "{length} · mended after review: {mended}"
  open: "{length} · still unmended, please look: {open}"
  script: "runs about {minutes}:{seconds} · scenes: {scenes} · {length}"
  rehearsed: "{length} · rehearsal"
  planned: Before drafting I made a brief, a world, a cast and an outline. You can change any of them.
  unreviewed: "{length} · not reviewed"
  step_failed: “{step}” did not finish. {why}
  short: It is well short of the {length} asked for.
  pins_left_out: "Pins and rules overflowed the prompt. Left out: {count}. Unpin some, or have the operator raise INKROOM_CONTEXT_TOKENS."
  struck: A sentence of the plan or of your instruction touched the secret {entry}, and the draft did not see it.
  embeddings_outage: The embeddings service could not be reached, so this searched by words alone.
