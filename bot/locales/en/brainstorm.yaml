command:
  brainstorm: "/brainstorm names her teacher · offer choices, and change nothing until one is kept. Ask for names, ways (out of a corner), titles (of the book, or of “chapter 3”), blurb (a site may follow) or ideas, then say what you want. /brainstorm keep 2 keeps the second; /brainstorm more offers others"
  blurb: "/blurb · show the blurb and its tags. /blurb = YOUR OWN TEXT sets it; its last line may be “tags: mystery, folklore”"
button:
  keep_choice: Keep {number}
  draft_blurbs: Draft a few
brainstorm:
  fewer: You asked for {wished}, and this round has {count}. Ask for others to get more.
  thinking: Thinking of a few.
  title: {names: Some names, ways: "Ways out for chapter {chapter}", titles: Titles for the book, chapter_titles: "Titles for chapter {chapter}", blurb: Some blurbs, ideas: Some ideas}
  hint:
    names: Tap one or say “the second” to add it to the book. The others are not remembered.
    ways: Tap one or say “the second” to put it in the plan of chapter {chapter}. The others are not remembered.
    ideas: Tap one or say “the second” to put it in the plan of chapter {chapter}. The others are not remembered.
    titles: Tap one or say “the second” to rename the book.
    chapter_titles: Tap one or say “the second” to retitle the chapter.
    blurb: Tap one or say “the second” to store it as the blurb.
  purpose: "For: {purpose}"
  clash: "{name} (like {other})"
  clashes: "Dropped as too like a name in the book: {names}"
  spoilers: "Dropped for giving away a secret or the ending: {count}."
  none: Nothing new and usable came of that. Ask for others, or say more about what you want.
  unplaced: a name that the author has chosen, not yet in the story
  kept_name: Kept “{name}”
  kept_title: Chapter {chapter} is now called “{title}”.
  kept_in_plan: Added to the plan of chapter {chapter}
blurb:
  title: Blurb
  tags: "Tags: {names}"
  hint: "It goes with an export of the whole book. To change it, send “/blurb = …” or “/blurb tags: …”."
noted:
  blurb: "Stored as the blurb: {list}"
  blurb_left: "The file’s blurb is not used, as the book has one or it is too long: {list}"
task:
  kind: {brainstorm: Brainstorm}
step: {brainstorm: Brainstorm}
subkind:
  blurb: Blurb
reason:
  blurb: Changed the blurb
  keep_name: Chose the name “{name}”
  keep_in_plan: Added a chosen idea to the plan of chapter {number}
  book_title: Renamed the book “{new}”
  chapter_title: Retitled chapter {chapter} “{title}”
problem:
  no_blurb: This book has no blurb yet. Send “/blurb = …” to store one, or “/brainstorm blurb” for a few drafts.
  no_such_choice: There is no such choice. See the numbers on the latest brainstorm, or send /brainstorm for a new one.
  choices_outdated: These were thought of before chapter {chapter} was written, and the story has moved on. Send /brainstorm again.
  name_clashes: The book now has “{other}”, which readers would confuse with “{name}”. Choose another, or ask for more.
