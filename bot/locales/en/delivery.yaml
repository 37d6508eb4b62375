operator:
  setup_fault: "Messages cannot be sent until the set-up is mended. They are kept for a week, and go out once it is. `inkroom doctor` checks it.\n{reason}"
  evicted: Another program connected to WeCom with the same Bot ID and evicted Inkroom, which hears nothing meanwhile. Stop that program, or give it a bot of its own. Inkroom will connect again by itself.
  message_set_aside: Message {number} failed again and again, so it is set aside and its chat goes on. The log has the cause under that number.
  docs_not_unshared: "Someone’s role has changed, and their right to a Feishu Doc could not be changed with it. I keep trying.\n{reason}"
  docs_not_purged: "A purged book’s Feishu Docs could not be deleted. I keep trying.\n{reason}"
  backup_not_purged: "A purged book could not be removed from the backup {reason}, which is damaged or cannot be rewritten. Please delete that file."
  reply_set_aside: Reply {number} could not be delivered to {chat}, and is set aside. The log has the cause. Any more to that chat today are only logged.
