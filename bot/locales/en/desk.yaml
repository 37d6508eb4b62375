platform: {feishu: Feishu, wecom: WeCom, wecom_bot: WeCom, local: local}
chat:
  private: "{name}’s private {platform} chat"
  group: "the {platform} group “{name}”"
  unnamed: "a {platform} group{name}"
person:
  accepting: "{name} (as {proposer} proposed)"
book:
  found: I have opened {book} for you. Send /books for another.
  lost: You are no longer a member of {book}, so it is closed here and your message was not acted on. Ask its owner to let you back in.
  lapsed: You have {book} through a WeCom group, and have not written to me there for {hours} hours, so it is closed here and your message was not acted on. Mention me in that group, and then open it here again from /books.
barred:
  external: This group has people from outside the company, and I keep out of such groups. The operator can set INKROOM_ACCESS__EXTERNAL_GROUPS=true.
  maybe_external: I cannot find out whether this group has people from outside the company, so I did not act on that. Try again later, or in a private chat. If it goes on, the operator can grant the app im:chat:readonly, or set INKROOM_ACCESS__EXTERNAL_GROUPS=true.
  held: I cannot find out just now whether this group has people from outside the company, so my messages for it are held, and go out once I can. Private chats still work. If it goes on, the operator can run inkroom doctor.
  stranger: WeCom does not tell me who in a group is from outside the company, so I did not act on that. Send me any message in private, just once, and then ask here again. If you cannot find me, ask the operator to add you to my visible range.
  chat: "Inkroom is not open to this chat. Ask the operator to add this id to INKROOM_ACCESS__CHATS: {chat}"
  person: "Inkroom is not open to you yet. Ask the operator to add your id to INKROOM_ACCESS__PEOPLE: {person}"
withheld:
  info: This message may go beyond the manuscript, and a reader may be here, so it is not shown.
  success: Done. The details may go beyond the manuscript, and a reader may be here, so they are not shown.
  warning: A writer should look at this. It may go beyond the manuscript, and a reader may be here, so it is not shown.
  error: That failed. The details may go beyond the manuscript, and a reader may be here, so they are not shown.
  sent: Sent to {name} in private.
  unvouched: "WeCom does not tell me who is in this group. If all are on the team, an owner can have everything shown here: /role newcomers writer"
member:
  title: Members of {book}
  newcomers: "Role of a group’s members when they first speak to me: {role}."
  hint: "An owner can change these: /role @NAME editor; /role newcomers reader"
  newcomers_set: "Role of newcomers from now on: {role}. Present members keep theirs."
  reader_here: With a reader in this group, it is shown only what the manuscript has said. Writers get the rest with “Send it to me”.
  newcomers_trusted: "Role of newcomers from now on: {role}. Everybody in this book’s WeCom groups now counts as one of the team, so secrets are shown here. To hide them again: /role newcomers reader"
  unreported: "WeCom does not tell me who is in a group, so secrets are left out here until an owner says that all are on the team: /role newcomers writer. A role from this group is good in private and on the workbench for {hours} hours after your last message to me here."
  removed: removed
  named: I will call you {name}.
  insider: Insider (a reader)
  now:
    owner: "{name} is now an owner, who also manages members and can archive or delete the book."
    editor: "{name} is now an editor, who also approves chapters and decides on proposals."
    writer: "{name} is now a writer, who can write and change the book."
    reader: "{name} is now a reader, who can read and comment. Their changes go to the editors as proposals."
    insider: "{name} is now an insider, who can still only propose, but from whom the group hides no plan or secret. To go back: /role @NAME reader"
    none: "{name} is off this book until an owner gives them a role again. While they are in the group, its cards leave out secrets."
    left: "{name} is off this book, and no longer counts as a reader in the group."
  words:
    owner: owner|owners
    editor: editor|editors
    writer: writer|writers|author
    reader: reader|readers
    insider: insider
    none: none|remove|removed
    left: left|gone
    newcomers: newcomers|default
proposal:
  title: Proposal P{number} from {name}
  waits: It takes effect when an editor accepts it.
  sent: Your role in this book is {role}, so this has gone to the editors as proposal P{number}. I will tell you what they decide.
  now: "{entry} now says: {text}"
  quoted: "Quoting: {text}"
  file: "With the file {name}"
  list: Open proposals
  none: No proposal is waiting.
  accepted: "{name} accepted proposal P{number} from {proposer}."
  declined: "{name} declined proposal P{number} from {proposer}."
  status: {accepted: accepted, declined: declined}
approval:
  "on": Approval is on. A chapter written or changed from now on needs an editor’s approval before the next is written.
  "off": Approval is off.
  is_off: This book does not ask for approval. An owner can send /approval on.
  awaited: "Awaiting an editor’s approval. To leave a remark, say “comment: …”."
  by: Approved by {name} · {when}
  done: "{name}, version {version}, is approved. A later change will need approving again."
  already: "{name}, version {version}, was already approved."
  changed: "{name} has changed since version {seen} and is now at version {version}, so nothing was approved. Have a look at what changed."
  renamed: The changed chapters need an editor’s approval again before they are published.
  change_done: What C{number} changed in {names} is approved.
  others: "Still awaiting approval, one by one: {names}."
  holds_up: Chapter {chapter} is not approved yet. Once an editor approves it, I go on to chapter {next}.
  goes_on: On to chapter {chapter}.
  list: Awaiting approval
  none: No chapter awaits approval.
comment:
  added: Comment N{number} is on {name}.
  title: Comments on {name}
  none: There are no open comments.
  elsewhere: There are comments on {names} too.
  hint: "First drop any that should not be followed: /comments drop N{number}"
  applying: "Revising {name}, and only the paragraphs concerned. Comments taken up: {count}."
  left: "That is as many as one revision takes. Left for the next: {count}."
  dropped: Comment N{number} is dropped.
link:
  title: Linking
  about: "Link accounts: tell me that your Feishu and WeCom accounts are both you, with the same books and rights.\nLink a chat: let another group or person use this book."
  code_title: Your link code
  code_me: "From your other account, send me this line in private:"
  code_book: "Mention me with this line in the group that is to have {book}, or have a person send it to me in private:"
  code_note: It works once, within {minutes} minutes. You then confirm it here.
  sent_privately: I have sent you the code in private.
  claimed: The code is right. It must now be confirmed, within {minutes} minutes, in the private chat that it was sent to.
  not_in_group: A code that links accounts works only in private. This group has seen it, so it is void. Send /link me for another.
  confirm_title: Confirm this link
  confirm_me: "The {platform} account “{name}” ({id}) has used your code. If you confirm, that account is you and has all your books. Refuse unless it is yours."
  is_it_you: This code is not an invitation to a book. It makes you and the {platform} account “{name}” one person, with all of your books. Confirm only if that account is yours. If somebody gave you the code, refuse.
  confirm_book: "The {platform} account “{name}” ({id}) has used your code in {chat}. If you confirm, people there join {book} with the role of {role}."
  united: The two accounts are linked, with the same books and rights.
  joined: This chat now has {book}, and your role is {role}.
  linked: "{book} is now open to {chat}. To take that back, send /unlink in the book."
  refused: The other side did not confirm, so nothing was linked.
  cancelled: Refused. That code is void.
  chats: Chats that have this book
  no_chats: No chat but your own has this book.
  closed: "{book} is closed to {chat}, along with the rights that people had through it. Its owner still has it."
  detached: This account is on its own again. Books and history stay with the other.
archive:
  done: "{book} is archived. It can be read and exported, but not changed."
  stopped: "Unfinished tasks cancelled: {count}. /retry resumes them once the book is restored."
  restored: "{book} is restored, and can be written in again."
  read_only: "{book} is archived and cannot be changed. An owner can restore it."
  mark: Archived · {note}
purge:
  title: Delete for good, with no undo
  archive_first: Only an archived book can be deleted. Archive {book} first.
  warning: "All of {book} will go: its text (chapters: {chapters}), every old version, its memory and its history, from the database, the automatic backups and the git mirror. Its Feishu Docs go to the app’s trash. Export a copy first."
  beyond_reach: "I cannot delete:\n· messages and files already sent to chats, and copies that anyone has made\n· what is in Feishu’s trash, and Docs that an earlier release of Inkroom made\n· the operator’s own backups, clones of the mirror, and a database server’s logs\n· what the model’s provider has kept"
  how: "To go ahead, type this yourself:\n/purge {title}"
  done: "{book} is deleted. Its copies are being erased in the background."
step:
  approval: Await approval
reason:
  approve_change: approved the text changed by C{number}
  approve: approved chapter {chapter}, version {version}
button:
  private: Send it to me
  books: Books
  members: Members
  has_left: They have left
  insider: One of us, hide nothing
  accept_proposal: Accept it
  decline_proposal: Decline it
  approve: Approve
  approve_renaming: Approve renaming
  approve_version: Approve v{version}
  comments: Comments ({count})
  apply_comments: Work them in
  drop_comment: Drop it
  link_me: Link accounts
  link_book: Link a chat
  link_confirm: Confirm link
  link_cancel: Refuse
  unlink: Unlink
  archive: Archive
  unarchive: Restore book
  export_folder: Export it all
problem:
  last_owner: "A book needs an owner. Make somebody else one first: /role @NAME owner"
  newcomers_role: "Newcomers can be readers, writers or editors, as in: /role newcomers reader"
  operator_role: The operator is an owner of every book, and that cannot be changed.
  no_such_person: This book has no member called “{name}”. Have them mention me in the group first, or send /members for the list.
  ambiguous_person: "Several members are called “{name}”. Send /members and use the number there, as in: /role U7 editor"
  name_too_long: A name can have {limit} characters at most. Choose a shorter one.
  name_is_a_members: Somebody in this book is already called “{name}”. Choose another.
  for_writers: That is the writers' own material, which readers do not see. For the text and what was read from it, send /contents, /memory or /ask.
  copy_before_readers: This group has readers of that book, who would see its plans in the copy. Send this to me in private.
  nothing_withheld: That message is no longer kept. Send me its command again in private.
  no_chat_for_withheld: We have no private chat yet. Say anything to me in one, then tap this again.
  cannot_show: "{entry} is still secret, or belongs to a volume or an unwritten chapter, so readers cannot be shown it."
  cannot_hide: "{entry} quotes the manuscript, so readers see it. To hide it: /secret {entry} CHAPTER"
  too_many_proposals: You have {limit} proposals waiting, so this one was not kept. Send it again once some are decided.
  proposal_needs_whole_text: A proposal must bring the whole text at once. Quote its file, or put it all after /replace {chapter}. For a few sentences, use /revise.
  proposal_outdated: What P{number} was about has changed since it was made, so nothing was done. Decline it, or send the command yourself.
  speak_first: A tap does not show me that you are still in this group, so that button did nothing. Mention me in a message here, and then tap it again.
  removed_from_book: "Member U{number} was taken off this book, so nothing was done. An owner can let them back in: /role U{number} reader"
  no_such_proposal: There is no proposal P{number}. Send /proposals for those that are open.
  proposal_decided: "{name} has already {outcome} proposal P{number}. Send /proposals for the others."
  approval_awaited: The chapter before it is not approved yet. Send /approve to see it.
  too_many_comments: This chapter has {limit} open comments, so this one was not kept. Work them in or drop some first.
  no_comments: This chapter has no open comments. They may be being worked in; see /tasks.
  no_such_comment: There is no open comment N{number}. Send /comments to see them.
  bad_code: That code is wrong, used, or more than {minutes} minutes old. Send /link where it came from for another.
  nothing_to_link: No link is waiting for you here. It is confirmed within {minutes} minutes, in the private chat that was sent the code. Send /link to start again.
  no_private_chat: I give codes only in private. Say anything to me in a private chat, then send this again.
  only_in_private: Send me that in a private chat.
  has_book_already: This chat has that book already. Send /books to switch to it.
  already_linked: That is this very account. Send the code in private from your account on the other platform.
  same_platform: Two accounts on one platform cannot be one person. To write together, use /link book.
  not_linked: This account is not linked to another. To link one, send /link me.
  unlink_there: Send /unlink me in private from the account that is to be unlinked.
  not_archived: "{book} is not archived. To find one that is, send /books and switch to it."
  switch_first: That acts only on the current book, {book}. For “{name}”, send /switch {name} first.
command:
  private: /private 12 · send you, in private, a message that a group with a reader was not shown
  members: /members · who is in this book, and in what role
  role: "/role @NAME editor · give a role: owner, editor, writer, reader, insider (a reader from whom the group hides nothing), none or left. /role newcomers reader sets the default"
  callme: /callme NAME · change your name on cards and in the history
  comment: /comment 3 REMARK · leave a comment on a chapter, changing nothing yet; it may quote a passage
  comments: /comments 3 · a chapter’s comments
  comments_apply: /comments apply 3 · work a chapter’s comments in, as one revision
  comments_drop: /comments drop N2 · drop a comment
  proposals: /proposals · what readers have proposed
  proposal_accept: /proposal accept P1 · carry out a proposal
  proposal_decline: /proposal decline P1 REASON · decline a proposal
  approve: /approve 3 · approve a chapter; /approve C12, one change in every chapter; with no number, list those that wait
  approval: /approval on or off · whether each chapter needs approving before the next is written
  link: /link CODE · use a link code
  link_me: /link me · link your Feishu and WeCom accounts
  link_book: /link book · let another group or person use this book
  link_confirm: /link confirm · confirm the use of your code
  link_cancel: /link cancel · refuse the use of your code
  unlink: /unlink · close this book to a chat
  unlink_me: /unlink me · separate this account from your others
  archive: /archive · put this book away, to be read but not changed
  unarchive: /unarchive · restore an archived book
  purge: /purge · delete an archived book for good
