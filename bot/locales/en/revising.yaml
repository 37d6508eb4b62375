command:
  revise: '/revise 3 ¶4 INSTRUCTION · expand, tighten, polish, recast or delete one passage, and nothing else. Point with ¶4, ¶4-6, paragraph 4, "its words" or by quoting it; ¶4+ inserts after paragraph 4. Or just say what changes: /revise 208 she never gets the key. @120-340 points by characters, counted from 0'
  draw: '/draw 3 · versions to choose from; the book stays as it is until you do. Three of the whole chapter, or of one passage: /draw 3 ¶4 3 INSTRUCTION, /draw 3 "its words" 3 INSTRUCTION, /draw 3 ending 2. To work on a take: /draw 3v5 1 harsher'
  versions: /versions 3 · list a chapter's versions
  diff: /diff 3 · what last changed in a chapter; /diff 3v1 v2 compares any two versions
  use: "/use 3v2 · make a version the chapter's text, whether an old one or a new draft. To go back one: /use previous. Add passage to take only the passage of a take, or confirm to allow a large cut"
  replace: /replace 3 · put your own text in a chapter's place, untouched. Paste it after the command or, where the chat takes files, quote one. /replace 3 unfinished saves it as half written
  replace_more: /replace more TEXT · add a part to what you are pasting; a plain message does the same
  replace_done: /replace done · save what you have pasted; with a number, as that chapter
  replace_cancel: /replace cancel · drop what you have pasted
  impact: "/impact · the later sentences, memories and plans that rested on the last change; add a chapter, M12 or C5 for another. To check later chapters against a fact: /impact 87 Zhao is dead. Add again for a fresh report, or all for what was cleared too. /impact #7 more reads more chapters for that report"
  patch: /patch · mend the unpublished chapters and the plans in the last impact report; add a chapter for that one alone
  publish: /publish 1-205 · mark chapters as published, which locks them; alone, it shows which are
  unpublish: /unpublish 205 · unlock published chapters
  recast: "/recast Ann, Beth · rename a character or a place in the text, memory and outline, with a preview. To spare a longer name, end with except NAME; to take one in, including NAME"
  insert: /insert 209 · a new chapter after the one given, renumbering the later ones; its plan may follow
  move: /move 12 15 · move a chapter to another number; or /move 12 after 15
  remove: /remove 12 · take a chapter out, renumbering the later ones; it can be undone
button:
  recast_too: Rename there too
  recast_back: Change those too
  recast_include: Change too
  recast_spare: Leave
  recast_all: Change all these too
  recast_held: See what was left
  versions: All versions
  diff: Compare
  pick: Use this
  use_version: Use version {version}
  withdraw_cut: Never mind
  confirm_cut: Make the cut
  read_version: Read it
  paste_done: Done, save it
  paste_cancel: Drop it
  impact: Check later text
  patch: Patch them
  also_mentioned: "{count} more related"
  trace_again: Check again
  read_more: Read {count} more
  reread: Read it again
  recast: Rename
versions:
  title: "{name}: versions"
  line: Version {version} · {status}
  hint: "To choose: /use {place}v{version}. To compare: /diff {place}v{version}"
  locked: It is published, so its version cannot change.
  only_one: "{name} has only this version."
  and_more: "{names}… ({count} in all)"
  status: {current: in the book, candidate: to choose from, superseded: replaced, rejected: passed over}
  origin: {draft: first draft, repair: repaired after review, revision: revised, draw: another take, passage: a passage redrawn, ending: another ending, person: "by {who}", rename: a name or phrase changed, import: imported, sample: the sample}
diff:
  title: "{name}: version {old} → {new}"
  sum: "Paragraphs that differ: {count} · {was} → {now}"
  same: The two have the same words.
  retitled: "Title: {was} → {now}"
  changed: Paragraph {paragraph}
  added: New paragraph {paragraph}
  removed: Former paragraph {paragraph}, removed
  was: "Was: {text}"
  now: "Now: {text}"
use:
  withdrawn: "Version {version} is set aside, and {name} stays as it is."
  done_use: "{name} is now version {version}"
  done_replace: "{name} is saved as you wrote it"
  length: It has {length}.
  merged: The chapter had changed since, so I took only the passage from version {version}. The other changes stay.
  former_kept: Version {version} ({length}) is kept.
  next: I will now read it into memory, and check what comes after it.
  already: "{name} already is version {version}. Nothing changed."
  rereading: "{name} already is version {version}. I will read it into memory now."
revise:
  done: "{name} is revised (version {version})"
  drafted: "{name} has a new draft, version {version}"
  not_in_book: It is not in the book until you choose it.
  which: "That passage is in {names}. Say which, as in: /revise {place} {instruction}"
draw:
  chapters: "{name}: {count} more to choose from"
  endings: "{name}: endings to choose from ({count})"
  line: "Version {version}: {text}"
  hint: "None is reviewed, and the book and its memory stay as they are until you choose: /use {place}v{version}"
  passages: "{name}: takes of this passage ({count})"
  insertions: "{name}: passages to insert ({count})"
  was: "Now ({length}): {text}"
  take: Version {version} · {length}
  take_hint: 'The book stays as it is until you choose, as with "the first". To work on one: /draw {place}v{version} 1 INSTRUCTION'
large_cut:
  title: This would remove much of {name}
  figures: It has {was} and would have {now}, a loss of {lost} ({percent}%).
  held: The book is unchanged, and the new text is kept as version {version}. Confirm if you mean it.
paste:
  ready: Paste the text of {name}, in as many messages as it takes, or send a file. Say "done" at the end.
  got: 'Parts so far: {count}, with {length}, up to "…{end}". Send the rest, or say "done".'
  repeated: "That repeats the last part, so I left it out. Parts so far: {count}, with {length}."
  which: "I have {length}, not yet saved. Is it for {name}? If it is for another, send /replace done and its number."
  unfinished: "What you pasted for {name} is not saved yet (parts: {count}, with {length}). Save it or drop it, then send this again."
  in_group: In a group, mention me in each part.
  changed: "{name} got another version while you were pasting. Your text is still here, and if you go ahead that version is kept too."
  dropped: Dropped. The book has not changed.
  other_heading: Its heading says chapter {chapter}, and I saved it as {name}, as you asked. If that is wrong, undo it.
impact:
  started: I am checking the later chapters, and will tell you.
  title: "Impact: {change}"
  title_statement: Later chapters, checked
  memory_title: Memory is up to date
  became: "{was} → {now}"
  is: "{now}"
  gone: "No longer so: {was}"
  source: "{name} says: {text}"
  sum: "No longer fitting: {what}."
  none: I found nothing that no longer fits.
  all_mended: All that I found has been changed since.
  wording_only: Only the wording changed, so nothing later needs to.
  nothing_ahead: Nothing is written or planned after it, so nothing is affected.
  model_failed: The model could not finish checking, so this may be incomplete. {why}
  unjudged: "Places that share its words and were not judged: {count}."
  locked: "In published chapters, and so only listed: {count}."
  informed: "Drafted with the old version in view: {names}"
  read_all: "Every later chapter was read whole ({count})."
  read: "Read whole: {names}."
  numbers: chapter {ranges}
  searched: "Only searched, by words and through memory, so that other wordings may be missed: {count} more."
  reading_price: Reading the likeliest {count} of them costs about {cost}.
  sentence: "{name}, paragraph {paragraph}: {text}"
  published: published
  unsure: not judged
  cleared: related, but seems to hold
  plan_fix: "Proposed: {text}"
  price: Patching ({what}) costs about {cost}. One undo takes it back.
  memory: "Memory: {what}. Details: /history C{number}"
  memory_same: It has been read again, and no fact in memory changed.
  unread: "{names}: the text is in the book, but not yet in memory. {why}"
patch:
  done: "Patched: {what}"
  more: "{name} has more changes"
  waiting: "{names} changed meanwhile, so the patch was not put in. /versions with the number shows it."
  failed: "{names} could not be patched; /patch tries again. {why}"
publish:
  done_publish: "Chapters locked: {count}. Their text and their numbers will not change."
  done_unpublish: "Chapters unlocked: {count}."
  unchanged: They already were. Nothing changed.
  standing: "Published: {ranges}."
  none: No chapter is marked as published.
  unwritten: "Not written yet, and so not marked: {count}."
insert:
  done: Chapter {chapter} is inserted
  shifted: Chapters {first} to {last} each moved one later, and so did their memories, plans, threads and secrets.
  planned: "Its plan is noted. To have it written: /write {chapter}. For your own text: /replace {chapter}"
  unplanned: "It is empty. To have it written: /write {chapter} INSTRUCTION. For your own text: /replace {chapter}"
move:
  done: Chapter {former} is now chapter {chapter}
  up: Chapters {first} to {last} each moved one earlier, and memory follows the new order.
  down: Chapters {first} to {last} each moved one later, and memory follows the new order.
  text_unchanged: No text changed, so look at the joins.
remove:
  done: "Removed: {name}"
  shifted: Chapters from {chapter} on each moved one earlier, and so did their memories, plans, threads and secrets.
  kept: Its memories are withdrawn. An undo brings them back with the text.
recast:
  left_over_redone: "“{old}” is still in {names}, which this did not reach."
  left_over: "These were written, changed or published since, and still say “{new}”: {names}."
  preview: "Preview: {old} → {new}"
  done: "{old} is now {new}"
  counts: "Mentions: {mentions}. Chapters: {chapters}. Memories: {entries}. Plans: {plans}. Names: {aliases}."
  published: "Left in published chapters: {mentions}, in {names}"
  held: "Mentions of “{old}” that may be another name or an ordinary word, and stay unless you say so: {count}"
  held_at: "{place}: …{context}…"
  in_memory: Memory or the outline
  left: "Not changed, since I was unsure ({count}): {words}"
  spared: "Left alone: {words}"
  times: "{word} ({count})"
  other_names: "These names stay, unless you rename them too: {names}"
  hint: Nothing has changed yet. To leave a longer name alone, add "except NAME" to the command; to take one in, "including NAME".
  stale: The book has changed since the preview. Please look again.
  alias_kept: '"{old}" stays as an alias, so that I still know it in the published chapters.'
task:
  kind: {revision: "a revision of chapter {chapter}", patch: patches for later chapters, drawing: "more versions of chapter {chapter}", follow_up: reading a change into memory, tracing: checking later chapters}
step: {locate: Find the passage, impact: Check later text}
reason:
  use: Made version {version} the text of chapter {chapter}
  replace: Replaced chapter {chapter}
  revise: Revised chapter {chapter}
  patch: Patched later chapters ({count})
  publish: Marked chapters {first} to {last} as published
  unpublish: Unlocked chapters {first} to {last}
  insert: Inserted chapter {number}
  move: Made chapter {former} chapter {number}
  remove: Removed {name}
  recast: Renamed {old} to {new}
long_change: This is a large change, so it will take a little while. I will say when it is done, and then answer any messages about this book.
problem:
  half_imported: An import broke off, and this book holds only a part of it. Send /retry or import the same file again to finish it, or /undo C{number} to take it out.
  long_change: This book is in the middle of a large change. Try again in a moment.
  replace_which: Which chapter? Send /replace and its number, and then paste the text.
  renaming_under_a_draft: Task {task} holds a draft that a change of name now would miss, leaving the book with both names. Try again once it is done or cancelled.
  chapter_removed: That chapter is no longer in the book. /history lists its removal, which can be undone.
  chapter_busy: That chapter has an unfinished task. Send /cancel {task}, or wait for it.
  planning_now: I am planning chapters by their present numbers. Wait for that to end, or send /cancel {task}.
  chapter_too_long: A chapter can have {limit} characters at most, so I did not take this. If it is several, replace them one at a time.
  several_chapters: This text also has "{heading}", so it seems to be more than one chapter and I did not save it. Send one at a time.
  own_text_empty: That file is empty, and the book has not changed. Check it and send it again.
  one_file_only: Send one file for a chapter.
  no_paste: You are not pasting anything. Send /replace and the chapter's number first.
  passage_not_found: '{name} does not have "{passage}". Copy its words exactly, or give the number of the chapter.'
  passage_repeats: That passage is in {name} more than once. Quote more of what is around it.
  passage_changed: That passage of chapter {chapter} has changed since, so I left it. /read {chapter} shows how it stands.
  no_such_paragraph: "The paragraphs of {name} run from 1 to {count}. Name some in order, as in ¶1 or ¶1-{count}."
  no_such_offsets: "That version of {name} has {count} characters, and the selection is not within them. Select it again."
  which_passage: Which passage? Give its number or its words, as in /draw {place} ¶4. For the whole chapter, leave the version out.
  deletes_everything: That would leave nothing of chapter {chapter}, so I left it. /remove {chapter} takes a chapter out.
  passage_length_missed: The passage has {now} words and should have about {wanted}. After two tries the model gave {got}, so I did not use it. Retry, or name another length.
  passage_no_different: Twice the model wrote almost what is there already, so I did not use it. Retry, or say more exactly what you want.
  passage_is_secret: That passage tells a secret that is not yet out, so I cannot give it to the model. Leave that sentence out, or change it with /secret.
  take_outdated: The passage that version {version} reworks has changed since, and using it would undo that, so I left it. See /read {chapter}, and draw it again.
  nothing_located: I found no paragraph of chapter {chapter} about that. Quote the passage, or put its words in quotation marks.
  too_many_paragraphs: I revise {limit} paragraphs at most at a time. Do it in parts, or send /rewrite {chapter}.
  instruction_is_secret: That touches {entry}, which is still secret there, so I cannot pass it to the model. Word it otherwise, or change it with /secret {entry}.
  too_many_drawn: I draw from 1 to {limit} versions at a time.
  no_ending_to_draw: Chapter {chapter} has no ending apart from the rest. /draw {chapter} draws all of it.
  unnumbered_not_drafted: I cannot draft a whole prologue or side story. Use /revise for a passage, or /replace for your own text.
  unnumbered_stays: A prologue or a side story has no number, and cannot be moved.
  nothing_to_trace: "There is no change to trace. To check a fact, send: /impact 87 Zhao is dead"
  no_such_report: There is no such impact report. Send /impact first.
  report_outdated: The change in this report has been undone, so nothing needs patching.
  nothing_to_patch: "Nothing is left to patch: it has been changed already, or is published. /impact shows what remains."
  renumbers_published: That would renumber published chapters, up to {last}. If you mean to, send /unpublish {first}-{last} first.
  renumbered_since: Chapters have been rearranged since C{number}. Send /undo C{later} first.
  written_since: Chapter {chapter} has been written since, and would go too. If you mean that, send /remove {chapter}.
  nothing_to_insert_before: The text and the plans reach chapter {last}, so a new one must come before that. To go on from the end, send /write.
  move_out_of_range: It can only become one of chapters 1 to {last}.
  already_there: It already is chapter {chapter}. Nothing changed.
  plan_moved: Chapter {chapter} has changed since you looked, so nothing was moved. Check the outline and move it again.
  too_many_side_stories: There is no room for so many side stories between two chapters. Remove one first.
  same_name: Both names are "{name}". Give the old one, then the new.
  name_in_use: '"{name}" is already a name of {other}. Choose another, or use /merge if they are one.'
  name_not_found: Neither the text nor memory has "{name}". Check its spelling and its capitals.
  not_a_longer_name: '"{word}" is not a longer name with "{name}" in it. Give the whole of it.'
