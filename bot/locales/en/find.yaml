command:
  find: /find PHRASE · count a phrase in the text and list every place in order; a range such as 3-10 may follow. /find OLD => NEW replaces it throughout, with a preview and one undo; an empty NEW deletes
button:
  find_all: See all {count}
  find_places: See each place
  find_in_memory: Search for the like
  approve_replacement: Approve the change
  replace_all: Replace all
  delete_all: Delete all
  recast_instead: Rename instead
find:
  title: Find “{phrase}”
  whole_book: the book
  one_chapter: chapter {first}
  chapters: chapters {first} to {last}
  total: "Places in {scope}: {count}. Chapters with any: {chapters}."
  none: “{phrase}” is not in {scope}.
  paragraph: "{name}, paragraph {number}"
  in_title: "{name}, title"
  in_draft: "{where} (draft)"
  more: "These are only the closest passages. Places with “{phrase}” in the text: {count}."
  preview: "Preview: “{old}” becomes “{new}”"
  preview_deletion: "Preview: delete “{old}”"
  sample: "Before: {before}\nAfter: {after}"
  entries: "Entries of memory and the outline that change with it: {count}."
  is_a_name: “{name}” is a name in this book. Replacing changes only the text; renaming changes its aliases, memory and the outline too.
  hint: Nothing has changed yet. Once confirmed, one undo takes it all back.
  replaced: Replaced “{old}” with “{new}”
  deleted: Deleted “{old}”
reason:
  substitute: Replaced “{old}” with “{new}”
problem:
  phrase_too_long: A phrase must lie within one paragraph and have at most {limit} characters. Try a part of it.
  same_phrase: The old and the new wording are the same, so there is nothing to replace.
  replacing_empties: That would leave a chapter empty, so nothing was changed. To delete a chapter, use /remove.
  replacing_under_a_draft: A draft is still unfinished or undecided (task {task}), and the replacement would miss it. See /tasks, then try again.
