command:
  append: "/append 3 400 words DIRECTION · go on from the end of a chapter, whose text stays as it is. Each part is optional. Put your own text after a line of ---, or quote a message or a file. Another try: /append 3 again. With no text to go on from, it is /write"
append:
  title: "{name}, continued"
  after: "After “…{end}”:"
  mid_sentence: "Finishing “…{end}”:"
  half: "{added} added, {length} in all; the rest is untouched. The chapter is half written, so it is not yet reviewed or remembered."
  whole: "{added} added, {length} in all; the rest is untouched. Memory will follow."
half:
  saved: "{name} now has your text, untouched (version {version}, {length})."
  note: The chapter is half written, so it is not yet reviewed or remembered. When it is done, say “this chapter is finished”.
  length: "{length} · half written"
  status: "{name} is half written."
  in_the_way: Chapter {chapter} is half written, and I will not skip it. I can complete it or, if it is done, send /keep {chapter}.
  finished: "{name} is finished. I am reading it into memory."
  finished_reviewing: "{name} is finished. I am reading it into memory, and checking it since I wrote part of it."
button:
  append: Go on
  append_again: Another try
  append_undo: Undo this part
  complete: Complete it
  finished: It is finished
  review_it: Review it
task:
  kind: {continuation: "more of chapter {chapter}", finishing: "reading chapter {chapter} into memory"}
stopped:
  kept_text: The chapter's text is saved, and untouched.
reason:
  own_text: Saved the author's text in chapter {chapter}
  append: Continued chapter {chapter}
  finish: Finished chapter {chapter}
versions:
  origin: {continuation: continued}
problem:
  button_forgotten: That button is too old to use, and nothing was changed. Send the original message again.
  half_written: Chapter {chapter} is half written. Send /keep {chapter} when it is done, or /write {chapter} to have it completed.
  nothing_new: The model only repeated the text, and added nothing. Retry, or say what happens next.
  no_continuation: "{name} does not end with that continuation now, so there is nothing to try again. To go on, send /append and the chapter's number."
