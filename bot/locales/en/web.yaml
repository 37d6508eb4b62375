command:
  web: /web · a private link to the workbench, a web page for reading, editing and browsing memory
  web_off: /web off · sign out of the workbench on every device
web:
  title: The workbench
  about: Read, edit and browse memory on a web page.
  open: Open the workbench
  note: It works once, within {minutes} minutes. Whoever opens it has your rights, so do not forward it.
  overlaps: "{name} was changed in the same place twice. Your text is kept as version {mine}, and the book still has version {theirs}. Choose in the editor."
  sent_privately: I have sent you the link in private.
  signed_out: You are signed out of the workbench everywhere, and any unused link is void.
platform: {workbench: workbench}
problem:
  already_on_the_page: You are in the workbench already. To open it on another device, send /web in Feishu or WeCom.
  no_web_address: The workbench has no address yet. Ask the operator to set INKROOM_PUBLIC_URL, then send /web again.
  no_chat_for_link: I give the link only in private. Send me /web in a private chat.
  text_changed_since: "{name} changed while this text was being written, and is now at version {version}, so it was not overwritten. Compare the two, then choose."
