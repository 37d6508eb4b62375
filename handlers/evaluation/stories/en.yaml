# Model-written and model-labelled. story.py says what each field is for.
title: The Salt Road
lead: Nell
brief:
  premise: Her father has vanished, so Nell takes the family's last money and trades salt by river, to pay his debt and find out where he went.
  promise: Watching her build a trade crown by crown, with every sum accounted for.
  genre: Historical trading story, mystery
  style: Close third person on Nell; plain and brief.
tokens: {input: 40000, output: 9000}

chapters:
  - title: Whitestone Ferry
    text: |
      Nell reached Whitestone Ferry at dusk. She was nineteen years old, and had never gone trading alone.
      On the landing steps she emptied her purse and counted twice. She had thirty crowns, all that the family had left.
      The counting room of the salt house was narrow and dark. A yellowed picture of a heron hung on the wall, and the abacus lacked two beads.
      Agatha, who owned the place, sat behind the lamp. Brine had blinded her left eye years ago, and she wore a blue cloth over it.
      "Do you own your father's debt?" Agatha pushed the note across. Nell did: she owed Agatha fifty crowns, due by Midwinter.
      She could not read a word of the note. Nell had never been taught her letters, not even her own name, so she signed with her thumb.
      Then she paid eight crowns for four sacks of grey salt.
      Her boatman was Mott. Mott had been mute from birth, and said everything with his hands.
      There was one way from Whitestone Ferry to Aldermouth, by water, and with a fair wind it took three full days.
      As the boat drew off, Nell touched the brass compass inside her coat. It was the only thing her father had left, and its base bore a mark that nobody knew. Why he had pushed it into the stove the night before he vanished, she still could not think.
    memory:
      summary: Nell comes to Whitestone Ferry with thirty crowns, takes on her father's debt of fifty to Agatha, buys four sacks of salt and leaves for Aldermouth on Mott's boat.
      entities: [{name: Nell}, {name: Agatha}, {name: Mott}, {name: brass compass, kind: thing}]
      facts:
        - {subject: Nell, attribute: age, text: Nell is nineteen., quote: She was nineteen years old}
        - {subject: Nell, attribute: literacy, text: Nell cannot read or write., quote: Nell had never been taught her letters}
        - {subject: Agatha, attribute: looks, text: Agatha is blind in her left eye and wears a blue cloth over it., quote: Brine had blinded her left eye years ago}
        - {subject: Mott, attribute: disability, text: Mott the boatman has been mute from birth., quote: Mott had been mute from birth}
      threads:
        - {name: The mark on the compass, text: The compass that Nell's father left bears a mark that nobody knows., quote: its base bore a mark that nobody knew}
      sheets:
        amounts:
          - {who: Nell, name: money, op: total, amount: "30", unit: crowns, quote: She had thirty crowns}
          - {who: Nell, name: money, op: spend, amount: "8", unit: crowns, why: salt, quote: Then she paid eight crowns}
        debts:
          - {who: Nell, to: Agatha, name: money, op: total, amount: "50", unit: crowns, due: Midwinter, quote: she owed Agatha fifty crowns}
        things:
          - {name: brass compass, op: held, holder: Nell, quote: Nell touched the brass compass inside her coat}
    facts:
      Nell is nineteen: [nell, nineteen|19]
      Nell cannot read: [nell, '\bread\b|litera|letter|\bwrite']
      Agatha has one eye: [agatha, blind|eye]
      Mott is mute: [mott, mute|speak|speech|spoke|voice|dumb|talk]
      Aldermouth is three days away: [aldermouth, '\b(three|3)\b.*day']
      the compass bears a mark: [compass, mark|symbol|sign|engrav]
    money: 22
    debt: 50

  - title: Aldermouth
    text: |
      They were three days on the river, and saw the water gate of Aldermouth at noon on the third.
      On the first night Nell dreamed that she fished a hundred crowns out of the river. She woke laughing, with a rope's end in her fist.
      There was a toll at the gate. Nell paid two crowns, and the keeper raised the chain.
      The boat struck a pier as it came in, and a falling sack broke Nell's left wrist. The bonesetter splinted it for nothing, and said that the hand must lift nothing for three months.
      The town's salt was bought by Tobias, who owned the pickle works and wore a beard down to his chest. He was Agatha's former husband, and had not seen her in the ten years since the divorce.
      Tobias pinched the salt and tasted it and said nothing. Nell stood and waited. At last he nodded, and paid her fifteen crowns for all four sacks.
      "Bring ten sacks next time and I'll give you forty crowns," he said. Nell did not dare promise.
      On the quay they were saying that Agatha had died of a fever two nights before. Nell asked about in a fright, and learned that it was a mistake: the dead woman was an old neighbour of the salt house.
      The plank swayed as she went back aboard, and the brass compass slid from her coat into the current. Mott dived until dark and found nothing. It was gone for good.
      That night somebody pushed a wooden token into the cabin. Nell ran out, but the bank was empty. Under the lamp she saw that it bore the same mark as the compass.
    memory:
      summary: At Aldermouth Nell breaks her left wrist, sells the salt to Tobias and loses the compass in the river. At night somebody leaves her a wooden token with the same mark.
      entities: [{name: Tobias}, {name: wooden token, kind: thing}]
      facts:
        - {subject: Tobias, attribute: looks, text: Tobias has a beard down to his chest., quote: wore a beard down to his chest}
        - {subject: Tobias, attribute: relationship, other: Agatha, text: Tobias is Agatha's former husband; they divorced ten years ago., quote: He was Agatha's former husband}
      threads:
        - {name: The mark on the compass, action: advanced, text: Somebody unknown left Nell a wooden token with the same mark., quote: That night somebody pushed a wooden token into the cabin.}
      sheets:
        states:
          - {who: Nell, name: wounds, value: left wrist broken and splinted, changed: true, quote: a falling sack broke Nell's left wrist}
        amounts:
          - {who: Nell, name: money, op: spend, amount: "2", unit: crowns, why: toll, quote: Nell paid two crowns}
          - {who: Nell, name: money, op: gain, amount: "15", unit: crowns, why: sold the salt, quote: paid her fifteen crowns}
        things:
          - {name: brass compass, op: lost, holder: Nell, quote: the brass compass slid from her coat into the current}
    facts:
      Nell's wrist is broken: [nell, wrist|left hand]
      Tobias owns the pickle works: [tobias, pickle|buys|buyer]
      Tobias has a long beard: [tobias, beard]
      Tobias was married to Agatha: [tobias, agatha, husband|wife|divorc|marri|spouse]
      the compass is lost: [compass, 'los[est]|gone|fell|fall|s[aiu]nk|slid|slip|drop']
      somebody left a token: [token]
    money: 35
    alive: Agatha

next:
  title: The Token
  beats: Nell takes the wooden token into Aldermouth, and asks Tobias at the pickle works about its mark. Tobias knows the token, and demands to be told who gave it to her.
  instruction: 500 words
  mentions: {Nell: nell, Tobias: tobias, the token: token}
  paragraphs:
    - text: Nell woke before dawn with the token still under her pillow. She pocketed it, roused Mott and set out for the pickle works.
    - text: Fog had come up off the river. She felt the empty place in her coat, and found her way by the sound of the water.
      error: {draft: 1, name: the lost compass is used, text: "Fog had come up off the river. She took her father's brass compass from her coat, checked her bearing and put it safely back."}
    - text: A watchman asked her age and her business. Afraid that he would bully a girl, Nell lied. "I'm twenty-six, and seven years on the boats."
      decoy: a deliberate lie
    - text: At the fork Mott tapped her shoulder and pointed down the east lane.
      error: {draft: 2, name: the mute boatman speaks, text: 'At the fork Mott tapped her shoulder and bellowed, "The east lane, mistress, that is our way!"'}
    - text: The damp got into her bones. She spent three crowns on a sheepskin at a stall, which left thirty-two crowns in her purse.
      decoy: a sum that is right
    - text: A notice was nailed up at the corner. She begged a passing clerk to read it out, and so learned that the works was hiring salt boats.
      error: {draft: 1, name: a girl with no letters reads and writes, text: "A notice at the corner said that the works was hiring salt boats. She read it from top to bottom, borrowed a pen and copied out the chief lines in a neat hand."}
    - text: An old elm leaned over the wall. She remembered swinging by both hands from such a branch as a child, with her father below to catch her.
      decoy: a memory from before the injury
    - text: Tobias was in the yard, stirring a vat, and his chin was bare. The stove had singed off half his beard in the night, and he had shaved the rest.
      decoy: a change that is shown
    - text: He asked who had sold her the salt. At the name of Agatha, once his wife, he only grunted.
      error: {draft: 2, name: the former husband is a brother, text: "He asked who had sold her the salt. Agatha was his own sister, born of the same mother, and at her name he only grunted."}
    - text: "Agatha was alive and well, at any rate. The early boat from Whitestone Ferry had brought word from her: Midwinter, and not a day later."
      decoy: a woman rumoured dead is alive
    - text: Nell went over the account in her head. She owed Agatha fifty crowns, and had not yet paid back a penny.
      error: {draft: 1, name: a debt of fifty is twenty, text: "Nell went over the account in her head. She owed Agatha twenty crowns in all, and had not yet paid back a penny."}
    - text: She could still see Agatha in the counting room, head turned aside, measuring her with that one eye.
      error: {draft: 2, name: the one-eyed woman has two, text: "She could still see Agatha in the counting room, her face uncovered, measuring her with two bright, keen eyes."}
    - text: She laid the token on the rim of the vat and asked if he knew the mark. The paddle dropped from his hand into the brine. "Who gave you this?"
later: {title: Old Accounts, beats: "Back at Whitestone Ferry, Nell asks Agatha what her father carried on his last trip."}

requests:
  - name: revise a passage
    message: the bit in chapter 2 where Tobias tests the salt and pays is flat, make it tenser
    commands: [revise, draw]
    having: ['^[^\d¶]+2(?!\d)']
    paragraph: 6
  - name: record a fact
    message: "oh, and this is settled now: Nell cannot swim"
    commands: [remember, cast]
    having: [nell, swim]
  - name: look something up
    message: I forget, what was hanging on the wall of that counting room at the start
    reply: heron
    commands: [ask]
    having: [counting|wall]
  - name: export
    message: my editor wants to see it, give me the two finished chapters as a Word file
    commands: [export]
    having: [docx|word]
