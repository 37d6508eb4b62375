name: Non-fiction series
about: One question to an article, a source for every figure, about 12 articles
form: nonfiction
priority: 3
called: [non-fiction, nonfiction, explainer, explainers, essay series, article series]
files:
  SOUL.md: |
    Start from something concrete, and explain it to a clever outsider. Say so when you do not know.

    Never:
    - Never drop a conclusion's conditions to make it read better.
    - Never frighten the reader, or talk down.
