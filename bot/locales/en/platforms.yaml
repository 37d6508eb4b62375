quota:
  near: Inkroom has made {calls} of this month's {limit} Feishu API calls, so progress cards now change less often. All of the company's custom apps share the quota, and the bot cannot reply once it is used up. If yours is different, set INKROOM_FEISHU__MONTHLY_CALLS.
  spent: This month's Feishu API calls are used up ({calls} of them by Inkroom), so the bot cannot reply in Feishu. They return on the 1st; a paid edition has no such limit. The books are safe, and you can go on writing on the workbench. Unsent replies are kept for seven days.
command:
  doc: /doc 12 · a chapter as an online document, to read and annotate. Also /doc 1-5, /doc bible and /doc outline. Where there are no online documents, a file
  doc_pull: /doc pull 12 · bring a Feishu Doc's edits and comments back into the book, merged by paragraph if the chapter has moved on
problem:
  doc_none: There is no Doc to pull here. Send /doc 12 in Feishu first. A Doc made in a private chat is pulled from that chat.
  doc_gone: That Doc has been deleted, and the book is unchanged. Restore it from the trash and pull again, or send /doc for a new one.
  doc_emptied: That Doc is empty, and the book is unchanged. If that was a slip, restore it from its history and pull again.
  doc_refused: Feishu would not let me read that Doc, and the book is unchanged. Check that the bot is still a collaborator, and pull again.
  doc_scope: The app lacks the scope {scope}, so I cannot read the Doc. Ask an administrator to grant and publish it, then pull again. The edits are still in the Doc.
  doc_heading_missing: The heading “{heading}” is missing from the Doc, so I cannot tell the chapters apart. The book is unchanged. Put that line back and pull again.
  doc_too_long: A document takes at most {chapters} chapters and {characters} characters. Ask for fewer, or send /export for the whole book.
  doc_empty: The book has none of that yet. Send /plan to begin.
button:
  use_document: Use the Doc's wording
  pulled_comments: See comments
  doc_bible: Story bible
doc:
  chapters: Chapters {first}-{last}
  bible: Story bible
  outline: Outline
  copy: This is a copy as of now. Changes made in it do not reach the book.
  secrets: "Secrets left out because they are not yet revealed: {count}. Send /secret to see them."
  cut: There are too many entries, so only the {count} that matter most are in it. Send /export workspace for all.
  entry: "{text} ({label})"
pull:
  title: From the Doc
  no_edits: The text has no new edits.
  done: "{name}: the edits are in the book as v{version}."
  merged: "{name} had changed in the book too. Both are merged as v{version}."
  overlaps: "{name}: passages changed on both sides: {count}. The book's wording stays, and the Doc's is kept in v{version}."
  in_book: "Book: {text}"
  in_document: "Doc: {text}"
  deleted: (deleted)
  emptied: "{name} is empty in the Doc, and was left as it is in the book."
  removed: “{heading}” is no longer in the book, so its edits were not taken.
  refused: "{name}: the edits were not taken, and are still in the Doc. {why}"
  stray: "Paragraphs under no chapter's heading, which were not taken: {count}. The first is “{text}”"
  comments: "{name}: new comments: {count}."
  reply: "{name} replied: {text}"
  comment_unplaced: "“{quote}” is in the Doc {count} times and I cannot tell which was marked, so its comment was not taken. Comment again, marking more of the text around it."
  comments_left: "Comments not yet taken: {count}. A chapter holds {limit} open ones, so deal with some and pull again."
  comments_scope: "The comments were not taken: the app lacks the scope {scope}. Ask an administrator to grant it, then pull again."
  comments_failed: The comments could not be read this time. Pull again later.
  unanswered: The text is revised, but I could not answer and resolve its comments in the Doc. Please resolve them there.
