read_all: Read it all
in_file: "The whole text follows as a file: {name}"
typed: "{label}: {command}"
slow_click: This is taking a while. If no reply comes, click again.
open_doc: Open the Doc
no_doc:
  scope: "The bot has no permission to make Docs, so here is a file. The administrator can run inkroom doctor to see what to grant."
  failed: Feishu could not make the Doc, so here is a file.
  truncated: It is too long for one Doc, so here is the whole of it as a file.
  slow: Feishu took too long over the Doc, so here is a file.
  unshared: The Doc could not be shared with this chat, so here is a file.
round_trip:
  pull: Pull edits
  hint: Edit and comment in the Doc, then tap Pull edits to bring both into the book.
  applied: Worked into v{version} in the book. This Doc's text stays as it is.
