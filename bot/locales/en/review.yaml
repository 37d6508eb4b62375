finding:
  serious: "F{number} Error: {problem}"
  rule: "F{number} Against a rule: {problem}"
  advice: "F{number} Suggestion: {problem}"
  mended: "F{number} Mended: {problem}"
  patched: "F{number} Changed, but not checked: {problem}"
  misquoted: "Not placed: the reviewer quoted “{quotation}”, which is not in the chapter."
  unquoted: "Not placed: the reviewer did not say where."
  unreviewed_breach: "Chapter {chapter} breaks a rule: {problem}"
  against: "Against {entry}: {text}"
  against_secret: It touches the secret {entry}
  source: "{against} (chapter {chapter}: {quotation})"
  more: "And {count} more: /review #{task} lists them all."
review:
  started: I am reviewing chapter {chapter}, and will tell you what I find.
  title: Review of chapter {chapter}, version {version}
  nothing: I found nothing wrong.
  never: "Not reviewed: {names}"
  code_only: The model did not finish its review, so these are only what rules found. {why}
report:
  long: It is well over the {length} asked for. I left its ending alone.
  removed: "I removed a passage that was a repeat, or not story: {text}"
held:
  title: Chapter {chapter} needs your decision
  body: "Errors that I could not mend: {count}. The draft is saved, but is not in the book or in memory."
  unreviewed_title: Chapter {chapter} is unreviewed, and needs your decision
  unreviewed: The review failed, so it may have errors. The draft is saved, but is not in the book or in memory.
  unchecked: I changed the draft as the review asked, but the second review failed, so the errors may still be there. The draft is saved, but is not in the book or in memory.
  behind: The chapters after it ({count}) wait for this.
  released: Chapter {chapter} has no other errors, so it is going into the book.
waiver:
  which: Which one is deliberate?
  for_good: "Understood. I will not raise this again: {problem}"
  once: "Understood for this passage. I still check the rest: {problem}"
  already_mended: "I had already mended it. The draft from before is kept: /read {chapter}v{version}"
rule:
  counted: "Counted in every chapter: {checks}"
  reviewed: This cannot be counted, so review watches for it. To ban a phrase, put it in quotation marks.
  proposed: You have asked for “{text}” in {count} chapters now. Shall I make it a rule for all of them?
style:
  title: The style is locked
  none: No style is locked. Send /style with a passage of your own, or with chapters, as in /style 1-3.
  learning: One moment, while I study it.
  unlocked: The style is unlocked.
  hint: "Drafts and repairs follow it, and the prose checker goes by it. To reword it: /memory {entry}"
skill:
  title: Skills
  hint: For your own, paste a SKILL.md after /skill or, where the chat takes files, quote the file and send /skill.
  edit_hint: "To change it: /skill {name} = TEXT"
  scope: "for: {steps}"
  scope_first: "for the first {count} chapters: {steps}"
  state: {install: Not installed, disable: On, enable: Off}
  over: It is longer than a skill's budget ({budget}). All of it is saved, but I will not read the excess.
  done:
    install: “{name}” is installed, {scope}.
    enable: “{name}” is on, {scope}.
    disable: “{name}” is saved, and is off.
    remove: “{name}” is removed.
plan: {stock_names: "Models are fond of these names, and readers may have met them: {names}. Tell me if you want others."}
subkind: {style: Style, skill: Skill, template: Template, waiver: Deliberate}
task:
  kind: {review: a review, style: the style profile}
step: {learn_style: Study the style}
button:
  waive: Deliberate
  repair: Mend these
  repair_again: Try again
  review_again: Review again
  keep_claim: Keep
  keep_as_is: Keep as it is
  read_draft: Read the draft
  learn_style: Learn the last three
  unlock_style: Unlock
  skills: All skills
  skill_install: Install
  skill_enable: Turn on
  skill_disable: Turn off
  skill_remove: Remove
reason:
  waive: Called a finding deliberate, {entry}
  style: Locked the style
  unlock_style: Unlocked the style
  skill: Changed the skill “{name}”
problem:
  held: An error is still unmended, and needs your decision. Send /resume to see it.
  unreviewed: The review failed, so the chapter is unreviewed. Send /retry to review it, or /keep to take it as it is.
  nothing_held: No chapter is waiting for a decision. It may have been dealt with; see /tasks.
  no_report: I found no review to go by. Send /review and a chapter first.
  no_such_finding: There is no such finding, or it has been waived already.
  sample_too_short: That is too short to show a style. Give at least {least}, or chapters, as in /style 1-3.
  no_such_skill: There is no skill "{name}". /skill lists them.
  too_many_skills: A book has at most {limit} skills. Remove one first.
  skill_name_taken: There is already a skill called "{name}", so this was not saved. Give it another name.
  skill_without_front_matter: "That is not a SKILL.md, so it was not installed. It begins with front matter between two lines of ---:\n---\nname: its-name\nsteps: [draft]\n---\nThe text"
  skill_incomplete: The skill lacks a name or a body, so it was not installed. Add it and send it again.
  skill_bad_front_matter: "I could not read the skill's front matter, so it was not installed. Look here: {line} (a value with a colon in it needs quotation marks)"
  skill_unknown_step: "\"{step}\" is not a step, so the skill was not installed. The steps are: {steps}"
command:
  review: /review 3 · review a chapter, your own too
  repair: "/repair 3 · mend what the latest review found, and nothing else; /repair 3 F1 F2 mends only those, and /repair A7 a finding of an audit"
  waive: /waive F1 REASON · that finding is deliberate; do not raise it again
  keep: /keep 3 · let a waiting chapter into the book as it is, or call a half-written chapter finished, which reads it into memory
  style: /style · the locked style. Learn it from chapters, /style 1-3, or from a sample, /style TEXT; /style off
  skill: /skill · the skills. /skill install dialogue; also enable, disable, remove
