money:
  tokens: "{count} tokens"
  myriad_tokens: "{count} × 10,000 tokens"
  no_cap: no cap
  spent:
    known: "{money} ({tokens})"
    partly: "over {money} ({tokens}, some at an unknown price)"
    unknown: "{tokens} (price unknown)"
cost:
  title: {today: Spent today, yesterday: Spent since yesterday began, week: Spent this week, month: Spent this month, all: Spent on this book, chapter: "Spent on chapter {chapter}"}
  nothing: No model calls, so nothing spent.
  calls: "Calls: {calls}. In: {read}, {cached}% from cache. Out: {written}"
  saved: Cheaper models saved {money}
  by: {chapter: By chapter, step: By step, model: By model, person: By person}
  more: "{count} more"
  no_chapter: Outside chapters
  unknown: To see money, have the operator set INKROOM_MODEL__PRICE, or INKROOM_EMBEDDINGS__PRICE for embeddings.
  rehearsal: The rehearsal model is free.
  estimated: "Calls that reported no usage, and are estimated: {count}. The provider's bill is what counts."
  of_chapter: This chapter has cost {money}
  of_chapter_partly: This chapter has cost over {money}, with some prices unknown
  embeddings: Of that, embeddings took {cost}
step:
  embed: Embeddings
sums:
  which: Is this sum a cap on spending, or part of the story? Nothing has started yet.
  how: Or send it again, with "at most 20" as a clause of its own for a cap, or with "sums are story".
  for_what: At most {cap} for what? Nothing is capped until you choose.
  unused: This started no work, so the cap of {cap} applies to nothing.
  unpriced: The price of {model} is unknown, so I cannot keep to {cap} and have done nothing yet. Have the operator set {setting}, or give a cap in tokens, such as "at most 500k tokens".
  token_offer: The button offers what {cap} would buy of a dear model.
  no_embeddings: The price of embeddings is unknown, so under a cap in money search goes by words alone. The operator can set INKROOM_EMBEDDINGS__PRICE.
quote:
  no_cap: This run has no cap of its own.
  by_recent: "{chapters} chapter(s) should take about {cost}, going by the last {basis}."
  by_usual: "{chapters} chapter(s) of the usual length should take roughly {cost}."
  cap: This run stops at {cap}.
  cap_short: This run stops at {cap}, which may not be enough to finish it.
  confirm: "{quote}\nThat is a fair sum. Shall I go ahead, with a cap?"
budget:
  title: Budget
  none: This book has no cap.
  gauge:
    run: "This run: {spent} used of {cap}"
    day: "Today: {spent} used of {cap} a day"
    book: "The whole book: {spent} used of {cap}"
  still_stopped: "Still stopped: {task}. {why}"
  operators: The operator caps all books together at {cap} a day.
  assumed: A model's price is unknown, so caps count it high, at {read} in and {written} out per million tokens. That is not what it costs. The operator can set INKROOM_MODEL__PRICE.
  how: "A day: /budget 20. The book: /budget book 500. In tokens: /budget 500k tokens. Spend nothing: /budget 0. No cap: /budget off"
  set: The cap is set.
  lifted: That cap is lifted.
  frozen: Spending has stopped. Once calls already sent are answered, no model is called, for writing, for questions or to understand plain words. Commands and stock phrases such as "continue" and "read 3" still work. To go on, an editor sets a new cap.
  resumed: The work that waited for it is going on.
capped:
  title: "Stopped at a cap: {task}"
  need: The next call must first set aside {need}. What it does not use is given back.
  kept: Every usable answer is kept, and will not be paid for again.
  commands_work: That needed a model, so nothing was done. Commands and stock phrases still work; see /help.
  wakes: Otherwise it goes on by itself at {when}.
models:
  title: This book's models
  role: {planning: Planning, drafting: Drafting, review: Review, extraction: Extraction, conversation: Conversation}
  role_has: "{role}: {model}"
  which: "{role}: which model?"
  current: "{model} (in use)"
  changed: Changed, from the next step on.
  price: "{read} in and {written} out per million tokens"
  peak_price: "{read} in and {written} out per million tokens, ×{factor} in peak hours"
  unknown_price: price unknown
  fallbacks: "In an outage: {models}"
  only_one: If the operator sets INKROOM_MODEL__LIGHT_NAME, review, extraction and conversation go to that cheaper model.
  fell_back:
    outage: "The usual model was not available, so {model} stood in for: {steps}."
    quota: "The usual model's allowance is used up, so {model} stood in for: {steps}. Have the operator look at its limits in the provider's console."
    balance: "The usual model's account is empty, so {model} stood in for: {steps}. Have the operator top it up."
  at_fault: "{sentence}\nThe model was {model}, whose settings begin with {group}."
problem:
  cap_zero: The budget is 0, so no model is called. To go on, an editor sends /budget and an amount.
  cap_run: "This run has reached its cap. To go on, an editor raises it: /budget run AMOUNT."
  cap_day: "Today's cap is reached. To go on, an editor raises it: /budget AMOUNT."
  cap_book: "The book's cap is reached. To go on, an editor raises it: /budget book AMOUNT."
  cap_operator: The operator's daily cap is reached. They can raise INKROOM_MONEY__DAILY_CAP or INKROOM_MONEY__DAILY_TOKENS and restart; then say "continue".
  cap_unpriced: The price of {unpriced} is unknown, so a cap in money cannot count it and it was not called. Have the operator set its price (such as INKROOM_MODEL__PRICE), or put the cap in tokens.
  no_batch: "No run of chapters is under way. Cap one as you start it: /write 4-8 at most 20."
  no_such_model: "There is no model called \"{name}\". Choose from: {offered}."
button:
  cost_today: Today's cost
  cost_week: This week
  cost_all: Whole book
  budget: Budget
  models: Models
  change_model: Change
  use_model: Use this
  usual_models: Use defaults
  as_cap: A cap of {cap}
  as_story: Part of the story
  cap_in_tokens: At most {cap}
  cap_run: This run
  cap_next: Write the next chapter
  cap_day: Each day
  cap_book: The whole book
  lift_cap: Lift the cap
  raise_cap: Raise to {cap}
  schedule_capped: Set it, at most {cap}
  write_capped: Start, at most {cap}
command:
  cost: "/cost · what was spent today, by chapter, step, model and person. /cost week, /cost all, /cost 12. A quote: /cost next 5"
  budget: /budget 20 · cap spending. An amount alone is a day's; or /budget book 500, /budget run 30, /budget 500k tokens, /budget off. /budget 0 stops all spending
  model: "/model · which model does what. An owner can choose: /model review NAME, /model default"
