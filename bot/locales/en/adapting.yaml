adapt:
  title: "{title} ({name})"
  idea: "Adapted from “{title}”, keeping its people and causes. Length: {count} {unit}s."
  started: I opened {book}
  body: "Chapters {first}-{last} of {book} are cut into {count}, and each {unit} is written from its own share of the text. I am making the brief and the first plans."
  carried: "Entries of the cast and the world that came along: {count}. The original is unchanged, and /books leads back to it."
  left_behind: "Entries that touch the original's secrets, and stayed behind: {count}."
button:
  adapt_all: Write the first {count}
problem:
  adaptation_source: "You can adapt only a book that you own or edit. Switch to it, or name it: /template drama adapt TITLE 1-10"
  adaptation_form: "This book cannot be adapted as “{name}”. A novel can become a short drama: /template drama adapt 1-10"
  adaptation_range: "Which part? Give a range, as in: /template {name} adapt 1-10"
  adaptation_unwritten: Chapter {chapter} has no text to adapt. Give a range that is written.
  adaptation_too_long: That would make over {limit} episodes. Adapt a shorter range at a time.
