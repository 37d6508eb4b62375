name: Short drama
about: A vertical script in episodes of a minute or two, with hooks and paywalls
form: drama
priority: 3
called: [short drama, micro drama, microdrama, vertical drama, screenplay]
files:
  SOUL.md: |
    Make viewers ache for the lead, then make the payoff worth it.

    Never:
    - Never write what a camera cannot see.
    - Never let a misunderstanding that one sentence would clear last over two episodes.
  AGENTS.md: |
    ## World
    - Settle three to five standing sets, and use few crowds or effects.
    ## Cast
    - Each person's standing and side are plain at first sight, and each has a feature that reads on screen.
