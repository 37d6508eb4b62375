interview:
  title: A few questions (round {round})
  guess: "How I read it: {guess}"
  answered: ✓ {answer} ({who})
  hint: Tap, reply "1A 2C", or answer in your own words.
  next: Got it. Let me think.
  left_to_me: You decide
  thinking: One moment, while I think what to ask.
  failed: I could not come up with questions. {why}
  round_over: "That round is over. This is the present one:"
  nothing_open: No question is waiting for an answer.
  gone_ahead: I have already started, and will decide what was not asked. You can change all of it afterwards.
plan:
  title: {brief: "The brief of {book}", world: "The world of {book}", cast: "The cast of {book}"}
  called: {volumes: volumes, brief: brief, world: world, cast: cast, outline: outline}
  none: "There is none yet. I can make it, or you can give yours: /{part} = TEXT"
  form_label: What to change
  form_hint: "To change it, just tell me, or send /{part} and what you want. To use your own: /{part} = TEXT"
  changed: "{count} changed"
  added: "{count} added"
  removed: "{count} removed"
  kept: "These are pinned, your own, just edited or already written, so they stay:"
  also_made: "The book had none, so I also made up {parts}. Change what you do not like."
  unasked: {brief: a brief (/brief), world: a world (/world), cast: a cast (/cast), volumes: volumes and an ending (/outline all)}
  chapters_untouched: The chapters already written are untouched.
  at_opening: This is how things stand as the story opens. For now, send /memory {kind}.
  ended: The outline ends the book at chapter {chapter}. Do you want to go on?
invented:
  title: What I settled on for {book}
  premise: "Premise: {text}"
  lead: "Lead: {text}"
  ending: The ending is in the outline, where readers cannot see it.
  hint: I am writing on. Tell me if you want any of it changed.
outline:
  title: Outline of {book}
  none: No chapters are planned here yet.
  estimate: "Volumes: {volumes} · chapters: {chapters}, of about {length} · about {total} in all"
  hint: I plan five chapters at a time. To change one, just tell me, or send /outline, its number and what you want.
direction:
  thinking: One moment, while I think of three.
  title: From chapter {chapter}, it could go like this
  threads: "Threads used: {names}"
  hint: Only the one that you choose goes into the outline.
  chosen: “{title}” it is
  replanning: I am planning from chapter {chapter} to match. Pinned plans and your own stay.
  put_away: "Earlier chapter plans archived: {count}."
steer:
  draft: Got it. Chapter {chapter} is not yet begun, so its draft takes this.
  repair: Got it. The draft of chapter {chapter} has begun, so its review and repair take this.
  missed: Chapter {chapter} is past changing.
  too_late: Chapter {chapter} was past changing when this came. I can rewrite it so, or use this for the next.
  idle: No chapter is being written. Where shall I use this?
pause:
  after: I will stop after chapter {chapter}. The rest ({count}) wait until you say "continue".
  now: "Paused. Chapters waiting until you say \"continue\": {count}."
  last: Chapter {chapter} is the last, and I stop after it. To stop at once, cancel it.
  resumed: Going on with chapter {first}.
  resumed_range: Going on with chapters {first} to {last}.
write:
  stops_at_end: The outline ends the book at chapter {chapter}, so I will stop there.
subkind: {volume: "{title} (a volume from chapter {chapter})", direction: "Direction “{title}”", answer: Interview}
task:
  kind: {interview: questions, brief: the brief, world: the world, cast: the cast, volumes: more volumes, outline: the outline, directions: three directions, talk: a reply}
step: {interview: Questions, volumes: Volumes, directions: Directions, understand: Understand}
progress: {waiting: "Waiting for you: {task}"}
button:
  interview: Talk it over
  you_decide: You decide
  decide_all: Decide the rest
  keep_it: Remember it
  go_on: Continue
  tasks: Tasks
  plan_brief: Make the brief
  plan_world: On to the world
  plan_cast: On to the cast
  plan_outline: On to the outline
  plan_on: Plan five more
  see_premise: See the brief
  see_lead: See the cast
  see_ending: See the ending
  write_now: Just start writing
  revise: Revise
  whole: Read it all
  impact_of_plan: What it affects
  whole_outline: Whole outline
  extend: Add a volume
  directions: Three directions
  other_directions: Three others
  choose: Take number {number}
  as_rule: Make it a rule
reason:
  answer: Answered the interview
  revise_outline: Revised the outline
  plan_volumes: Planned the volumes and the ending
  own_brief: Put in their own brief
  own_world: Put in their own world
  own_cast: Put in their own cast
  own_outline: Put in their own outline
  choose: Chose the direction “{title}”
problem:
  paused: Paused. Say "continue" to go on.
  nothing_to_pause: No chapter is being written.
  step_not_in_form: "This form ({form}) has no {part} to plan. /outline shows what is planned."
  plan_pinned: "{entry} is pinned, so I left it. To change it, send /unpin {entry} first."
  plan_changed: Somebody changed {entry} while I was planning, and I did not overwrite it. A retry starts from the new wording.
  plan_ended: Chapter {chapter} is past the end of the outline, so I did not make it up. To go on, send /extend, then retry.
  plan_too_far: I plan at most {limit} chapters ahead at once. Ask for fewer.
  plan_of_written: Chapter {chapter} is written, and changing its plan would not change it. Send /rewrite {chapter} with what you want.
  revision_too_wide: I revise at most {limit} chapters' plans at once. Ask for fewer.
  no_such_direction: There is no such direction. Send /directions for three.
  directions_outdated: Those directions date from before chapter {chapter}, and the story has moved on. Send /directions for new ones.
  document_empty: I found nothing in that text, and changed nothing. Send it again with one point to a line.
  cast_unreadable: "I could not tell whom \"{line}\" is about, and changed nothing. Begin each person with their name:\nMara Quill (also: Mara): a ferrywoman, thirty\nVoice: says little"
  outline_unreadable: "I could not tell where \"{line}\" belongs, and changed nothing. Begin each part like this:\nChapter 3 Title: text\nVolume 1 Title (chapters 1-60): text\nEnding: text"
  outline_repeats: Chapter {chapter} is there twice, so I changed nothing. Keep one and send it again.
  volume_without_chapters: "\"{line}\" does not give its chapters, so I changed nothing. Write: Volume 1 Title (chapters 1-60): text"
  volumes_not_joined: One volume ends at chapter {last} and the next begins at {first}, so I changed nothing. Make them meet.
command:
  interview: /interview · I ask a few questions before we start; add your idea if you like
  answer: /answer 1A 2C · answer the interview, or use your own words; /answer ? leaves it to me
  plan: "/plan · the next step of planning: brief, world, cast, outline. /plan 30 plans up to chapter 30"
  brief: /brief · read or change the brief. /brief WHAT TO CHANGE; /brief = YOUR OWN TEXT
  world: /world · read or change the world. /world WHAT TO CHANGE; /world = YOUR OWN TEXT
  cast: /cast · read or change the cast. /cast WHAT TO CHANGE; /cast = YOUR OWN TEXT
  outline: "/outline · read or change the plan. /outline all shows the whole. Some chapters: /outline 3-5 WHAT TO CHANGE. The volumes and ending: /outline WHAT TO CHANGE. /outline 3 = YOUR OWN TEXT"
  directions: /directions · three ways for the next ten chapters to go; add a wish if you like
  choose: /choose 2 · take a direction and plan by it; add to it if you like
  extend: /extend · add a volume after the planned end; /extend 50 adds fifty chapters
  steer: /steer TEXT · add an instruction for the chapter being written
  pause: /pause · stop after the chapter in hand
  resume: /resume · go on with what was paused or stopped, or else take the next step
# How a planning step is spoken of when a form gives it a name of its own.
named_step:
  step.STEP: "{step}"
  task.kind.STEP: the {step}
  button.plan_STEP: On to the {step}
  plan.called.STEP: "{step}"
  plan.title.STEP: "The {step} of {book}"
