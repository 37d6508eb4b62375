problem:
  nothing_referred_to: '"{reference}" refers to none of their text. Give {{message}}, {{quoted}} or {{file}}, or lines such as {{message:2-7}}. Never copy the text out.'
  too_many_commands: Give at most {limit} commands at once.
  passage_not_named: No passage is named. Read the chapter, then give its paragraph numbers.
  not_a_query: That command changes something, so it cannot be used to look.
  internal_message: Something went wrong on my side with that message, and nothing was changed. Send it again; if it fails again, the operator can find message {number} in the log.
  internal_task: Something went wrong on my side. You can retry; if it fails again, the operator can find task {task} in the log.
  keeps_crashing: This task was cut short several times in a row, so I have stopped it. Have the operator look at the server, then retry.
  undeliverable: A message could not be sent, perhaps because the platform blocked it. The book is safe. Send /tasks for progress, or /read N file for a chapter.
  unsupported: I cannot read pictures, videos and the like. Please use text.
  quote_forbidden: I may not read quoted messages in groups. Send it again without replying, with any text it needs pasted in, or send a manuscript to me directly (/import says how). Or the operator can grant the app im:message.group_msg.
  quote_failed: I could not read the quoted message; it may have been recalled. Paste the text instead.
  file_too_large: That file is over 50 MB. Split it, and send the parts.
  file_failed: The file did not download. Send it again, or paste the text.
  link_unshared: I cannot open that Doc yet. At its top right, choose … → More → Add document app, and add me. Or share it with a group that I am in. Then send the link again.
  link_not_theirs: I could not confirm that you may copy that Doc, so I did not read it. Ask its owner to add you by name with that right (I cannot see into departments) and to let me see its collaborators, then send the link again. Or download it as Word and send the file.
  link_scope: I may not read linked Docs yet. The operator can grant the app {scope} and publish a new version. Meanwhile, download the Doc as Word and send the file.
  link_gone: I found no such Doc. It may have been deleted, or the link cut short. Copy the link again.
  link_not_doc: That link is not to a Doc. I cannot read sheets, mind notes, folders or Docs of the old kind. Paste the text into a Doc, or send it as a Word or txt file.
  link_empty: That Doc has no text. Check that it is the right link.
  link_too_large: That is too long to read from a link. Split the Doc, or download it as Word and send the file.
  link_too_many: I read up to 5 Docs at a time. Send the links in several messages.
  link_failed: I could not read that Doc. Send the link again later, or download it as Word and send the file.
  link_elsewhere: I cannot open a Feishu or Lark link from here. Download the Doc as Word and send the file (/import says how), or paste the text.
  file_not_text: I cannot read "{name}". Save it as a txt or md file, or paste the text.
  message_too_long: That is too long. I take {limit} characters at a time, so shorten it or send it in parts.
  card_before_restore: That card was sent before the operator restored a backup and may no longer match the book, so nothing was changed. Send /history or /contents, and use the new card.
  foreign_card: That card belongs to a book that this chat does not have. Send /books to see those that it does.
  not_allowed: That takes the role of {needed}, and yours in this book is {role}. Send /members to see whom to ask.
  no_such_book: I found no book called “{name}”. Send /books to see them.
  ambiguous_book: "Several books are called “{name}”. Use an id instead: {ids}"
  title_too_long: "A title has {limit} characters at most. Put a colon between it and the idea: /new Fog Harbour: a keeper gets a letter"
  idea_too_long: The idea has {length} characters, and the limit is {limit}. Send its core, then add details with /remember.
  instruction_too_long: That has {length} characters, and the limit is {limit}. Shorten it and send it again.
  statement_too_long: That has {length} characters, and the limit for one entry is {limit}. Split it into several.
  chapter_out_of_range: A chapter's number is from 1 to {limit}.
  batch_too_large: I write at most {limit} chapters in one go. Ask for fewer.
  not_written: Chapter {chapter} is not written yet.
  no_such_version: Chapter {chapter} has versions up to {count} only.
  no_manifest: I did not write this version of chapter {chapter}, so there is no record of what it drew on.
  chapter_changed: Chapter {chapter} changed after this task was queued, and I have not overwritten it. Send /read {chapter}, then /rewrite {chapter} if you still want that.
  chapter_published: Chapter {chapter} is published, so I left it. To change it all the same, send /unpublish {chapter} first.
  earlier_chapter_missing: Chapter {chapter} is not written, so nothing can follow it yet. Send /write {chapter} first.
  prompt_too_large: The text and the instruction are about {over} tokens more than the model can read at once. Ask for less, or have the operator choose a model with a larger window.
  no_such_task: This book has no task {task}. Send /tasks for their numbers.
  nothing_to_cancel: There is nothing to cancel; it may have finished. Send /tasks to see.
  nothing_to_retry: Nothing needs a retry. Send /write for the next chapter.
  no_such_entry: This book has no {entry}. Send /memory for the ids.
  no_such_entity: Nobody and nothing in memory is called “{name}”. Send /memory character for the names.
  no_such_change: There is no change C{number}. Send /history for the numbers.
  already_undone: C{number} is already undone. To bring it back, send /undo C{by}.
  nothing_to_undo: You have no change to undo. For somebody else's, find its number with /history.
  no_conflict: "{entry} is in no conflict; it may have been settled. Send /conflicts to see."
  never_corrected: "{entry} has no correction to move. Send: /memory edit {entry} from chapter 5 TEXT"
  timeless_entry: "{entry} is a plan or a summary, which does not change over the story. Send /memory edit {entry} TEXT."
  change_too_early: "{entry} does not hold before chapter {chapter}, so it cannot change there. Name a later chapter, or none to correct it outright."
  not_an_open_thread: "{entry} is not an open thread. Send /threads to see them."
  split_main_name: “{name}” is the main name, and only another name can be split off. Send /memory {name} to see them.
  same_entity: “{one}” and “{other}” are already the same.
  name_taken: “{one}” already means something else. If they are the same, send /merge {one}, {other}
  not_a_name: “{name}” is too general or too long for a name. Use one that only they go by.
  plan_is_secret: All of this plan touches the secret {entry}, which leaves nothing to write from. Reword the plan, or adjust the words with /secret {entry}, then retry.
  placeholder: Put the right wording in place of “{word}” and send it again. {entry} is unchanged.
  hint_tells: The hint holds “{word}”, which gives the secret away. Put it differently.
  draft_refused: "The model declined to write this, and its answer was not saved. Reword the plan or the instruction, and retry."
  draft_not_prose: "What the model sent was not story, so it was not saved. Retry. If that is a provider's notice, pass it on to whoever runs the bot."
  draft_loops: The model got stuck saying the same words again and again, so nothing was saved. Retry.
  draft_wrong_language: "The model did not write in the book's language, so nothing was saved. Retry."
  draft_too_short: "The model wrote only a beginning and would not add to it, so nothing was saved. Retry."
  model_key: The provider does not accept the key. Have the operator check INKROOM_MODEL__API_KEY, then retry.
  model_name: The provider has no such model. Have the operator check INKROOM_MODEL__NAME and INKROOM_MODEL__BASE_URL, then retry.
  model_balance: The model account is out of money. Top it up, then retry.
  model_quota: This model's free allowance, or a limit set on the account, is used up, and waiting will not help. Have the operator turn on paid use or raise the limit in the provider's console, then retry.
  model_period_limit: The model account has used its allowance for the day or the period, so a retry now will not help. Retry once it resets, or have the operator raise it in the provider's console.
  model_web_page: The provider kept sending a web page in place of the model's answer, most likely from a gateway or a firewall. Retry in a while; if it lasts, have the operator check the gateway and INKROOM_MODEL__BASE_URL.
  model_only_thought: The model spent all the output that it may be given on thinking, and wrote no answer. Choose one that thinks less with /model, or have the operator enlarge its window, then retry.
  model_busy: The provider is limiting requests, and several tries did not get through. Retry in a few minutes.
  model_unreachable: The provider is down or cannot be reached. Retry in a while; if it lasts, have the operator check INKROOM_MODEL__BASE_URL.
  model_deadline: The model took too long, so I stopped waiting. Retry; if it is a slow model, have the operator raise INKROOM_MODEL__DEADLINE_SECONDS.
  model_broken_off: The model's answer broke off several times, and I have not used the fragment. Retry.
  model_moderation: The provider's moderation blocked this, and would most likely block it again. Reword what may have set it off in the plan or in memory, then retry.
  model_overflow: This is more than the model's window holds. Have the operator set INKROOM_MODEL__WINDOW to its real size, or lower INKROOM_CONTEXT_TOKENS. On your own server, enlarge the window (restart Ollama with OLLAMA_CONTEXT_LENGTH=32768).
  model_prompt_cut: The model's server has too small a window and dropped part of the prompt, so I did not use its answer, which may have missed facts. Have the operator enlarge the window (restart Ollama with OLLAMA_CONTEXT_LENGTH=32768) or set INKROOM_MODEL__WINDOW to its real size, then try again.
  model_empty: The model wrote nothing. Retry.
  model_cut_off: The model reached its length limit before it finished, and I have not used the fragment. Retry, or ask for something shorter.
  model_malformed: The model's answer was not in the form asked for, even at a second try. Retry; if this is common, a stronger model is needed.
  tools_without_end: The model kept looking things up and never came to an answer. Nothing was changed. Ask for one thing at a time, or try again.
  model_rejected: The provider refused the request. Have the operator check the model's settings, then retry.
