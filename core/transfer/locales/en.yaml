chapter: Chapter {number}
chapter_titled: "Chapter {number}: {title}"
volume: "Volume {number}: {title}"
front_matter: Front matter
back_matter: Back matter
contents: Contents
footnotes: "{title} footnotes"
untitled: Manuscript
folder:
  zip: "{title} workspace.zip"
  about: |-
    This folder is a whole Inkroom workspace, and can be imported again.
    chapters has the text and its other versions; memory, files and skills have the rest.
    Edit any of it, and the import takes your edits. Leave the checksums as they are.
  names: Names
  characters: Characters
  world: World
  facts: Facts
  plot: Plot
  threads: Threads
  summaries: Summaries
  outline: Outline
  preferences: Rules and preferences
  notes: The author's notes
blurb: "[Blurb]"
tags: "[Tags] "
sources:
  title: Sources
  source: "[{number}] {name} ({places})"
  separator: ", "
  author: Supplied by the author
  none: The text draws on no note or research.
  unverified: "These figures are still to be verified:"
  figure: "{place}, {figure}: {sentence}"
