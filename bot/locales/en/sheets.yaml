sheet:
  title: "Sheet: {name}"
  title_at: "Sheet: {name} at the end of chapter {chapter}"
  part: {standing: Now, amount: Amounts, debt: Debts, deadline: Deadlines, holding: Things, knowledge: Knowledge}
  more: And {count} more. Send /memory {name} for all.
  empty: Nothing is on {name}'s sheet yet. It fills as chapters are written.
  unfilled: Some chapters were read before there were sheets, so their amounts, things and deadlines are missing. I can read them again, and will show the price first.
  nobody: The book has nobody in it yet. Write a chapter first.
  clock: "Story time: {time}"
  hint: "Correct an entry and the sums follow: /memory edit ID TEXT. Write an amount as +30, -3 or 51 in all."
  settled: settled
  urgent: Urgent
  tracked: From the next chapter on, the sheets track “{name}”.
  untracked: The sheets no longer track “{name}”. What was recorded is only hidden, and /track {name} brings it back.
button:
  sheet_fill: Fill the sheets
  sheet_sources: Sources
  sheet_of: "{name}"
problem:
  sheet_which_figure: "{entry} is a transaction: {was}. Is {figure} its amount, or the balance after it? For the amount, send /memory edit {entry} {sign}{figure}. For the balance, send /memory edit {entry} {figure} in all"
  sheet_needs_figure: "{entry} is a transaction, so its correction needs a figure, such as +30, -3 or 51 in all. If it never happened, send /forget {entry}"
  sheet_needs_holder: "{entry} says who holds a thing. Name somebody who is in memory, or write “used up”, “destroyed” or “lost”."
