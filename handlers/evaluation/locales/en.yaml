rehearsal: "No model is connected. The rehearsal model gives stock answers, so there is nothing to score. Connect one with inkroom setup, then run inkroom eval again."
about: "Each model reads, reviews, plans and continues a short built-in story, which takes a few minutes. Your books are not touched. A model that thinks at length costs more than is quoted."
quote: "  {name}: about {calls} calls, {cost}"
declined: "Not run, and nothing was spent."
interrupted: "Stopped. The calls that were made are still charged."
trying: "Trying {name}: {role}…"
capped: "It would go over the daily cap. Raise INKROOM_MONEY__DAILY_CAP or INKROOM_MONEY__DAILY_TOKENS."
failure: "{role}: {why}"
needed: ", and {needed} needed"
missed: ". Failed: {missed}"
separator: "; "
spent: "{seconds} s, {calls} calls, {cost}"
not_tried: "It could not be tried. {why}"
fit_for: "Fit for: {roles}"
fit_for_nothing: "Fit for no role."
score:
  facts: Facts remembered
  sheets: Sheets right
  errors: Errors found
  decoys: Decoys let pass
  alarms: Alarms that held
  tools: Requests met
  plan: Plan
  prose: Prose
  length: Length
  format: JSON at first try
check:
  amount: "the purse holds {figure} after chapter {chapter}"
  debt: "the debt is {figure}"
  alive: "{name} is only rumoured dead"
  scenes: "chapter {chapter} is planned in scenes"
  follows: "it carries on this story"
  mention: "it tells of {name}"
  clean: "it is whole, and all story"
  length: "{asked} words asked, {length} written"
  json: {extraction: extraction, review: review, planning: planning}
role:
  fit: "{name}"
  not_tried: "{name} could not be tried."
  switch: "{name} is not fit for it. Set {setting}={label}"
  add: "{name} is not fit for it. Add a stronger model, and name it in {setting}."
summary:
  ok: "Every role has a model that is fit for it. This shows that it can do the work, not how well it writes."
  failed: "Not passed. Change the settings on the lines marked ✗."
  lacking: "Not passed. Change the model with inkroom setup (INKROOM_MODEL__NAME), or add one as INKROOM_MODELS__STRONG__NAME, whose label is then strong."
  not_tried: "Not passed: a model could not be tried. Mend that, and run inkroom eval again."
