research:
  servers: Research sources for this book
  how: "Send a question, such as: /research How far did a canal barge travel in a day in 1790?"
  privacy: A source is an outside service. It can see your question, and none of the book's text, plan or secrets.
  enabled: Enabled
  disabled: Not enabled
  started: Looking up “{question}”. Writing goes on meanwhile.
  title: "Found: {question}"
  saved: Saved in SIGNALS.md as unchecked reference, which only planning reads. To make one true in the book, send /remember.
  nothing: "Nothing with a source turned up, so nothing was saved (searches: {count}). Try a more exact question."
  unproven: "Notes left out because their quotation or source was not in what came back: {count}."
  failed: "Searches that failed: {count}."
  crowded_out: "SIGNALS.md was full, so its oldest questions ({count}) moved to SIGNALS-1.md and on. They still count as sources."
  down: "{servers} could not be reached this time."
task:
  kind: {research: "research into “{question}”"}
step: {look_up: Look it up}
reason: {research: "researched “{question}”"}
file:
  called: {signals: research}
  about: {signals: "Notes from outside the book, which only planning reads"}
  over: {signals: "{name} is over its budget ({size}). It is all saved, but planning reads only the latest notes. Remove those that you no longer need."}
button:
  enable_server: Enable
  disable_server: Disable
  signals: See the notes
problem:
  research_not_set_up: There is no source to search yet. Ask the operator to add one to research.toml in the data folder; see docs/operating.md.
  research_not_installed: Research is not installed. Ask the operator to install inkroom[research]; see docs/operating.md.
  research_misconfigured: The research sources are set up wrongly. Writing is not affected. Ask the operator to run inkroom doctor.
  research_not_enabled: This book has no source enabled. Its owner can send /research and enable one; then ask again.
  research_is_secret: That question would carry the secret {entry} to an outside service, so it was not sent. Ask it another way.
  research_unreachable: The sources ({servers}) could not be reached, or offer no allowed tool. Writing is not affected. Retry later, or ask the operator to run inkroom doctor.
  research_tools_failed: Every search failed or timed out. Writing is not affected. Retry later.
  research_too_many_tools: The tools' descriptions are too long for the model. Send /research and enable fewer sources.
  no_such_server: "There is no source called “{name}”. On offer: {offered}. Only the operator can add one."
command:
  research: "/research QUESTION · look something up outside the book, and keep sourced notes in SIGNALS.md for planning"
  research_enable: "/research enable NAME · let this book search that source (owners)"
  research_disable: "/research disable NAME · stop this book from searching that source (owners)"
