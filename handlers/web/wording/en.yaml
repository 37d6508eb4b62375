locked:
  title: Open this page with its link
  text: >-
    When you start make run or inkroom serve, the terminal shows a link with an access token.
    Open it once, and this browser will remember.
conversation: Conversation
message: Message
placeholder: Say something, or type /help
keys: Enter sends, Shift + Enter starts a new line
send: Send
latest: New messages ↓
expand: Read it all
collapse: Show less
download: Download
offline: Inkroom is out of reach. Trying again…
attach: Import
attach_hint: Import a manuscript. You can also drop files on this page
upload:
  title: Upload a manuscript
  kinds: txt, md, docx, epub, or a zip with a file for each chapter, up to {megabytes} MB. A large file takes a moment.
  send: Upload
  done_title: Uploaded
  done: Go back to the chat to see its chapters. Nothing goes into the book until you confirm.
  gone_title: This link no longer works
  gone: It has been used, or it is too old. Send /import in the chat for another.
stage:
  pending: not started
  running: in progress
  completed: done
  failed: failed
  skipped: skipped
error:
  unreachable: Not sent, as Inkroom is out of reach. Check that it is running, then try again.
  locked: The access token no longer works. Open the link from the terminal in a new tab, then carry on here.
  foreign: The request did not seem to come from this page. If you use a reverse proxy, have it keep the Host header.
  too_long: This message is over 50,000 characters. Send it in parts.
  blank: The message is empty. Write something first.
  malformed: The request was not in the expected form. Reload the page and try again.
  not_stored: The message could not be saved. Try again in a moment, and if it still fails, see the server's log.
  file_too_large: That is over 50 MB. Split it, and import the parts in turn.
  no_file: No file was chosen.
  file_gone: That file is no longer kept. Export it again.
