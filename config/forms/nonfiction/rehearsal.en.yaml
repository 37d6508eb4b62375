# Model-written stock text, in place of the same keys in core/agents/offline/en.yaml.
chapters: 12
brief:
  premise: "{idea}. For readers new to the subject, one question at a time, from the author's notes."
  genre: Explanatory writing (rehearsal)
  style: Plain, with the reasoning first and the evidence after
rounds:
  - Who is it for?: [Complete outsiders, People about to decide, Colleagues]
    What should they believe afterwards?: [The usual view is wrong, It can be worked out, Now is the time to act]
    Where does the material come from?: [My notes, Public documents, Research still to do]
volumes: {What: The terms and the usual mistakes., Why: The reasons and the exceptions., How: What the reader can do.}
world:
  Scope: The general case, and no individual ones.
  Basis: Whom a figure counts, and up to when.
things: [cost, return, risk, deadline, threshold, exception]
ending: Learn the rules first, and then decide for your own case.
plans:
  - {title: A common mistake, beats: "Question: what is the {thing}?\nClaim: the usual view omits a condition (evidence: the author's notes)"}
  - {title: Doing the sums, beats: "Question: how is the {thing} worked out?\nClaim: settle the basis first (evidence: a worked example)"}
  - {title: When it does not apply, beats: "Question: who can ignore the {thing}?\nClaim: other conditions give another answer (evidence: reasoning)"}
slip: {sentence: So everybody should do this., mended: So people in the same position can do this., problem: The conclusion goes beyond the evidence (a sample finding for the rehearsal).}
claims:
  - sentence: The basis of a figure is whom it counts, and up to when.
    into: points
    fields: {kind: term, name: basis, text: "The basis of a figure is whom it counts, and up to when"}
  - sentence: Any talk of the {thing} must start from its conditions.
    into: points
    fields: {kind: claim, name: "conditions of the {thing}", text: "Talk of the {thing} must start from its conditions"}
  - sentence: Some 40% (to verify) of people have never done the sums.
    into: points
    fields: {kind: figure, name: share who never did the sums, text: 40% (to verify) of people have never done the sums}
  - sentence: So everybody should do this.
sentences:
  - The rest is easier once the {thing} is clear.
  - The usual view is only half right.
  - The same rule gives different people different results.
  - Before comparing, check that both sides have the same basis.
  - You may ask whether the {thing} matters so much.
  - That is an inference, and not yet a fact.
  - Taken alone, the {thing} misleads.
  - There are exceptions, but they have conditions.
