audit:
  offer: What an audit costs
  how: I check each chapter against those before it, and list each contradiction with both passages. The text is not changed.
  span: "Chapters {first} to {last}, with {count} to check"
  already: "Already checked and unchanged, so free: {count}."
  reads_first: "Not yet in memory: {count}. I read them as I go, which is in the price."
  resumable: This is on the high side. You can cancel at any point, and nothing is checked twice. For a cap, send /audit at most 500000 tokens.
  title: Contradictions in chapters {first} to {last}
  found: "{checked} of {count} chapters checked. For you to rule on: {found}."
  nothing: "{checked} of {count} chapters checked, with no open contradiction in those."
  none_checked: None of these chapters ({count}) is fully checked, so they may hold contradictions.
  so_far: "{done} of {count} chapters done"
  going: "The audit is still going: {so_far}."
  waiting: "The audit has stopped part way: {so_far}."
  serious: "{label} Contradiction: {problem}"
  doubtful: "{label} Doubtful: {problem}"
  passage: "{chapter}: {quotation}"
  unplaced: "{chapter}: I could not find the sentence meant. Please check it yourself."
  one_sided: I could not find the passage that it contradicts. Please check it yourself.
  fix: "Fix: {fix}"
  published: This chapter is published. To change it, first send /unpublish with its number.
  failed: "Could not be checked: {chapters}. {why}"
  changed: "Not checked since the text changed: {chapters}."
  checked_early: "Checked before the earlier chapters were in memory, and not since: {chapters}."
  new_facts: "Not checked against facts that were added or moved since: {chapters}."
  never_checked: "Not checked yet: {chapters}."
  unread: "Not in memory: {chapters}. I can only search their text, and so miss more. /learn reads them."
  chapter: Chapter {number}
  run: Chapters {first}-{last}
  and_more: "{chapters} and more, {count} in all"
  which: Which of the audit's findings? Tap its button, or give its number, as in {example}.
task:
  kind: {audit: the audit}
step: {audit: Check the chapters}
stopped: {kept_audit: "The chapters checked so far are saved. A retry goes on from there, and pays for none twice."}
button:
  audit_go: Start the audit
  audit_found: See the {count} found
  audit_results: See the findings
  audit_rest: Check the other {count}
  audit_again: Check all again
  audit_repair: Fix {chapter}
problem:
  no_such_contradiction: There is no finding A{number}. It may be fixed, waived, or renumbered by a later audit. /audit show lists those that stand.
command:
  audit: "/audit · find contradictions across the book, with the price first. Or some of it: /audit 1-50. The findings: /audit show. Checked chapters too: /audit again"
