figures:
  unverified: "Figures to verify in chapter {chapter} ({count}): {figures}"
  separator: "; "
  hint: Once you have checked one, put it and its source in a note (/notes add), and it is no longer listed.
