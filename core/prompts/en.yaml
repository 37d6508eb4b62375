entry: "- [{label}] {about}{text}{when}"
corrected: "{text} [corrected by the author; outranks earlier text]"
about: "{about}: "
relation: "{subject} → {other}"
when: " (ch. {chapter})"
when_to: " (up to ch. {chapter})"
aliases: "- {name} is also called: {others}"
separator: ", "
passage: "- Ch. {chapter}: {text}"
planted: "{line} | Planted: {text} (ch. {chapter})"
secret: "- [{label}] {text} (revealed in chapter {chapter}; known to: {known_to})"
nobody: not stated
until: "{line} [no longer so from ch. {chapter}]"
brief: "{premise}\nGenre: {genre}\nStyle: {style}"
beats: "{beats}\nEnds on: {hook}"
cast:
  identity: identity
  want: want
  voice: voice
  relation: relationship
leak:
  problem: This gives away a secret before its chapter.
  fix: Cut or rewrite the sentence, and leave nothing that points to it.
