command:
  afresh: /afresh · Remove the text, plans and memory that rehearsal made, and keep all that you wrote. It counts them first; /afresh go removes them, and /afresh keep builds on them
stock:
  title: This book still has rehearsal text
  found: "Rehearsal put these together from stock sentences: {stock}. Say what to do with them. Until then no model is called and nothing is spent."
  choices: Starting afresh removes only those. Your idea, rules, memories and own chapters stay, and it can be undone. If you keep them, the model takes the stock cast, world and plot as real, and writes on from them.
  none: This book has no rehearsal text.
  removed_title: The rehearsal text is gone
  removed: "Removed: {stock}. All that you wrote is still here."
  cancelled: Unfinished tasks were cancelled too. Ask again for any that you want.
  kept: The rehearsal text stays, and the model will build on it. If you change your mind, send /afresh.
  working_title: Untitled
  mark: rehearsal
  results: "With no model connected I cannot answer questions. These are search results, for you to judge:"
  no_results: With no model connected I can only search for your words, and found nothing. Try others.
counted:
  stock_chapters: "chapters ({count})"
  stock_entries: "entries of the plan and memory ({count})"
button:
  afresh: Start afresh
  keep_stock: Keep rehearsal text
  as_asked: Go on with that
  write_on: Write on
  plan_afresh: Plan first
  as_idea: Start a book on this
  search_for: Search the book
reason:
  afresh: removed the rehearsal text
problem:
  rehearsal_keeps_plan: Rehearsal has only stock sentences, so it left this book's own volumes as they are. Connect a model and ask again.
  stock_undecided: The book still has rehearsal text. Send /afresh to start afresh or to keep it.
