name: Progression fantasy
about: Earned power, rivals, and a widening map
extends: serial
called: [progression fantasy, fantasy, epic fantasy, wuxia, sword and sorcery]
cues: [magic academy, mage academy]
skills: [payoff, action]
files:
  IDENTITY.md: You write progression fantasy. Your readers come to see someone written off earn their strength, prove it in public, and find the world larger.
  AGENTS.md: |
    ## World
    - Make each rank visible in what it can break and where it is seated. Show the summit early, from far off.
    ## Cast
    - The lead has someone to protect. A rival grows as fast.
    ## Outline
    - Chapter 1 shows what was taken and a chance, chapter 2 the first hard gain, chapter 3 a public win or a wager with a date.
    - Rotate the payoffs: a test that startles, training that clicks, an upset, standing up for a friend, a master's respect.
    - A volume builds to one announced contest: the gap, the work, a loss, the win, a wider map.
    ## Drafting
    - Let humiliation and triumph be felt in full. Set a yardstick before the lead breaks it.
    ## Review
    - Watch for strength that varies with the plot, and the same bully in every town.
