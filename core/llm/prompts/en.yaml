entry: "- [{label}] {about}{text}{when}"
corrected: "{text} [corrected by the author; outranks earlier text]"
note: "Note “{title}”"
about: "{about}: "
relation: "{subject} → {other}"
when: " (ch. {chapter})"
when_to: " (up to ch. {chapter})"
aliases: "- {name} is also called: {others}"
separator: ", "
passage: "- Ch. {chapter}: {text}"
voice: "- {name}: “{text}”"
planted: "{line} | Planted: {text} (ch. {chapter})"
secret: "- [{label}] {text} (revealed in chapter {chapter}; known to: {known_to})"
nobody: not stated
until: "{line} [no longer so from ch. {chapter}]"
comma: ", "
answer: "{question} → {answer}"
brief: {promise: "Promise: {text}", genre: "Genre: {text}", theme: "Theme: {text}", style: "Style: {text}", chapters: "Length: about {text} chapters", chapter_length: "About {text} words a chapter"}
# The lines of a plan. Code finds each again by the words that it begins with.
beats:
  scene: "Scene {number}: {text}"
  key_scene: "Scene {number} (key): {text}"
  pays: "Pays off: {text}"
  builds: "Builds: {text}"
  cast: "Cast: {text}"
  threads: "Threads: {text}"
  hook: "Ends on: {text}"
  hook_kind: "{text} [{kind}]"
  leave_ready: "Leave ready: {text}"
  goal: "Goal (no spoilers): {text}"
scene: {where: "{text}", want: "{text}", obstacle: "obstacle: {text}", turn: "turn: {text}", separator: "; "}
ending: "Ending: {text}"
volume: "- Volume {number} {title} (chapters {first}-{last}): {text}"
outlined: It follows the author's own outline, and the book ends where that does.
direction: "- Chapters {first}-{last}: {text}"
planned: "- Chapter {chapter} {title}: {text}"
agent: {shared: Shared, world: World, cast: Cast, outline: Outline, draft: Drafting, review: Review, memory: Memory, talk: Conversation}
document:
  person: "{name} (also: {others})"
  towards: "{label} ({other})"
  # Words by which a person's own cast notes are read.
  titles: cast|characters|main characters|supporting characters
  names: name
  introductions: name|protagonist|lead|antagonist|villain
  aliases: also|aka|alias|aliases|nickname|also called
  aspects: identity|want|wants|voice|relationship|relationships|personality|appearance|looks|age|gender|job|occupation|background|history|goal|motive|motivation|ability|abilities|flaw|weakness|habits|notes|role|family|secret|arc
cast:
  identity: identity
  profile: profile
  want: want
  voice: voice
  relation: relationship
leak:
  problem: This gives away a secret before its chapter.
  fix: Cut or rewrite the sentence, and leave nothing that points to it.
not_story:
  problem: This is the model talking, and no part of the story.
  fix: Delete these words, or the whole paragraph if it has nothing else.
dead:
  problem: By the record {name} is dead, yet speaks here.
  fix: Give the line to someone else, or show that it is remembered.
waiver: "{problem} ({quotation}) The author says: {reason}"
contradicts: "{problem} (Chapter {chapter} says: {text})"
waived_once: "{text} (This passage only. Check the others as usual.)"
deliberate: This is deliberate.
excerpt: "Excerpt: {text}"
analysis:
  size: "{count} chapters, usually of {median} words, from {least} to {most}."
  edges: "- Ch. {chapter} opens: {opening}… and closes: …{ending}"
reviewed: (The findings have been filed.)
signal: "- {text} (source: {source})"
lookup:
  no_such_tool: "Failed: there is no such tool."
  bad_arguments: "Not searched: the arguments are too long."
  no_more: "Not searched: no searches are left. Call write_notes."
  write_notes: Hand in the notes, which ends the research.
  slow: "Failed: it took too long."
  refused: "Failed: the tool reported an error."
sheet:
  line: "- [{label}] {about}: {value}"
  urgent: " [urgent]"
  space: " "
  about: about {amount}
  untold: sum not told
  aged: "about {age} (stated: {text}; years since: {count})"
  net: "{amount} (counting only what the book tells)"
  outlay: "{amount} spent; what is left is not told"
  whose: "{owner}'s, {text}"
  aside: "{text} ({aside})"
  due: "{text}, due {when}"
  days_left: "days left: {count}"
  today: today
  days_ago: "{count} days ago"
  overdue: "days overdue: {count}"
  lapsed: has run its time
  date: day {day} of month {month}
  owes: "{name} owed to {other}"
  amount: {gain: "+{amount}", spend: "-{amount}", total: "{amount} in all"}
  debt: {gain: "debt +{amount}", spend: "debt -{amount}", total: "owes {amount} in all"}
  holding: {held: "held by {holder}", lent: "lent to {holder}", pawned: "pawned to {holder}", kept: "in {holder}'s keeping", spent: used up, destroyed: destroyed, lost: gone}
  deadline: {set: "due {when}", counted: "within {count} days", done: done}
  name_of: "{name}'s real name"
  knows: knows {topic}
  unaware: does not know {topic}
  heading: {knows: knows, unaware: does not know}
  tracked: "The author wants the sheets to track: {name}"
  untracked: "The author wants the sheets not to track: {name}"
  posting: "chapter {chapter}: {text}"
  check:
    total: {problem: "{who}'s {name} does not add up: the text says {stated}, and the sum is {balance}. {postings}", fix: "Make it {balance}, or show where the difference came from."}
    overdrawn: {problem: "{who} spends more {name} than there is, which leaves {balance}. {postings}", fix: "Lower the sum, or show where it came from."}
    thing: {problem: "{who} uses {name}, which is {state}.", fix: "Use something else, or show how it came back."}
    rank: {problem: "{who}'s {name} is already {was}, and here it is {now}.", fix: "Make it {was}, or show the fall."}
    date: {problem: "{name} is due {was}, and here it is {now}.", fix: "Make it {was}."}
    missed: {problem: "The date for {name} ({was}) goes by without a word.", fix: "Tell what came of it, or end the chapter before that date."}
    knowledge: {problem: "{who} {state}, and says it here.", fix: "Word it as one who does not know, or first show how it was learnt."}
kept_way: "The author’s chosen way out (it overrides what follows): "
kept_idea: "The author’s chosen idea: "
figures:
  note: The author's note "{title}"
  problem: "Not in the author's notes or words, or in the research: {figures}."
  fix: Cut the figure, or put "(to verify)" straight after it.
