# Model-written stock text. {a} and {b} are two of the cast; {place}, {thing} and {hour} are drawn from the lists.
notice: "[Rehearsal: made of stock sentences. Connect a real model to write in earnest.]"
space: " "
stranger: the stranger
noted: "(Rehearsal: copied, not understood) {text}"
patched: "(Rehearsal: a real model would revise this paragraph as asked.)"
shares_words: It shares words with what changed (the rehearsal compares words alone)
brief:
  premise: "{idea}. The lead only wants a quiet life, but an old matter will not let go, and has to be followed to its end."
  genre: Mystery (rehearsal)
  style: Third person, restrained, carried by dialogue
revised: "{text} (Rehearsal: a real model would change this as asked: {wish})"
talk: In rehearsal I cannot follow that. I know only commands, and common phrasings such as "write the next chapter", "read 3" and "remember that…".
style: A rehearsal cannot describe a style, but the figures and excerpts below are real.
analysis: A rehearsal cannot analyse a book, but the figures are real.
rounds:
  - What does the lead want most?: [The truth of an old matter, To keep a quiet life, To get away]
    How should it feel to read?: [Tense at every step, Warm and a little bitter, Cool and spare]
  - Which way does it end?: [Success at a price, The truth comes too late, On an open question]
volumes:
  The Visitor: "{a} is drawn into an old matter, and finds that everyone in town is hiding something."
  Old Accounts: "{a} digs deeper, and a trusted friend becomes the opponent."
  The Far Bank: "{a} trades what matters most for the last true answer."
goal: "{a} means to get to the bottom of the old matter."
world:
  place: The story is set in a small riverside town with one road in.
  custom: After dark, nobody in town asks a visitor's name.
  price: Each old secret learned must be paid for with something of one's own.
people:
  - {name: Mara Quill, aliases: [Mara]}
  - {name: Tobias Wren, aliases: [Tobias]}
  - {name: Ida Marsh, aliases: [Ida]}
  - {name: Owen Pike, aliases: [Owen]}
  - {name: Hester Cole, aliases: [Hester]}
  - {name: Jonas Reed, aliases: [Jonas]}
roles:
  - {identity: "About thirty, born in the town, with an old scar on the left hand", want: To get to the bottom of the old matter, voice: "Says little, and answers with questions"}
  - {identity: A newcomer who is never without an old suitcase, want: To find someone who stopped writing, voice: Polite and noncommittal, relation: "{a} needs a favour from {b}, and has not been honest about it."}
  - {identity: "The town's old bookkeeper, who forgets nothing", want: To keep the old matter buried, voice: "Slow, and fond of proverbs", relation: "{a} has known {b} from the cradle."}
places: [the landing, the tea house, the back street, the chapel, the stone bridge, the granary, the inn, the hill road]
things: [the brass key, the old ledger, the umbrella, the ticket, the watch, the lantern, the letter, the wooden box]
hours: [dawn, noon, dusk, midnight]
ending: "{a} learns the truth, pays for it, and chooses to stay."
plans:
  - {title: The Visitor, beats: "{a} meets {b} at {place}. {b} leaves {thing} behind and will not say why.", hook: more footsteps outside the door}
  - {title: Old Accounts, beats: "{a} goes to {place} to ask about {thing}. What {b} says does not add up.", hook: one name too many in the book}
  - {title: The Night Road, beats: "{a} follows {b} to {place} by night. They quarrel over {thing}.", hook: the lamp goes out}
  - {title: The Exchange, beats: "{a} trades {thing} for one true answer. {b} waits all night at {place}.", hook: nobody comes}
  - {title: Echoes, beats: "{a} returns to {place} and finds that {thing} has been moved. {b} speaks at last.", hook: half a sentence}
slip:
  sentence: There were only two bowls on the table, yet all three of them ate.
  mended: There were three bowls on the table, and all three of them ate.
  problem: The bowls and the people do not match (a sample finding, for the rehearsal).
claims:
  - sentence: It was {hour} on day {number}.
    into: time
    fields: {text: "Day {number}, {hour}"}
  - sentence: "{a} stayed the night at {place} and went no further."
    into: facts
    fields: {subject: "{a}", attribute: whereabouts, text: "{a} is staying at {place}"}
  - sentence: "{b} put {thing} in an inside pocket and buttoned it."
    sheet: things
    line: {name: "{thing}", op: held, holder: "{b}"}
  - sentence: As for who had left {thing}, nobody would say.
    into: threads
    fields: {name: "who left {thing}", action: planted, text: "Nobody will say who left {thing}"}
  - sentence: There were only two bowls on the table, yet all three of them ate.
sentences:
  - A damp wind came from the direction of {place}.
  - "{a} stood a while, wringing out a sleeve."
  - “You are late,” said {a}.
  - “The road was bad.” {b} did not look up.
  - Somebody was closing a stall, one board at a time.
  - "{a} asked about {thing}, and {b} claimed not to remember."
  - The eaves dripped for a long time before a puddle formed.
  - "{b} poured some tea and pushed it to the middle of the table, where it stayed."
  - “Do you still know the way to {place}?”
  - "{a} nodded, and then thought better of it."
  - A dog looked out of the alley and withdrew.
  - "{b} swallowed the rest and went to shut the window."
  - Rain had pulped the notice on the wall, all but half a red stamp.
  - “You had better stop asking,” {b} said slowly.
  - "{a} had not been to {place} in years."
  - The wick spat, and the shadows jumped.
  - "{a} walked ahead and {b} half a step behind, and neither spoke."
  - Next door someone was counting coins, stopping and starting.
  - “And if I refuse?” asked {a}.
  - "{b} smiled and took a coat from behind the door."
  - The steps to {place} were slick with moss.
  - "{a} counted twice, and the number was still wrong."
  - Fog lay on the river, and only the roofs showed on the far bank.
  - “It can wait for tomorrow.” {a} blew out the lamp.
brainstorm:
  name: "{given} {family}"
  family: [Ashby, Crane, Dunmore, Fell, Garrow, Lusk]
  given: [Bram, Cecily, Edwin, Nell, Rufus, Sybil]
  titles: ["What Happened at {place}", "The Matter of {thing}", "Back to {place}"]
  blurb: ["Somebody has left {thing} at {place}. So begins {idea}. (Rehearsal)"]
  tags: [mystery, rehearsal]
