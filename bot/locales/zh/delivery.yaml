operator:
  setup_fault: "有消息发不出去，需要改一处配置。消息会保留一周，改好后自动补发。可以运行 inkroom doctor 检查。\n{reason}"
  evicted: 另一个程序用同一个 Bot ID 连上了企业微信，把 Inkroom 挤下了线，这期间的消息收不到。请停掉那个程序，或给它另建一个机器人；Inkroom 稍后会自己重连。
  message_set_aside: 第 {number} 条消息几次都没处理成，已先搁下，不影响后面的消息。原因请按这个编号查日志。
  docs_not_unshared: "有成员的角色变了，但飞书文档的权限还没跟着改过来，我会继续重试。\n{reason}"
  docs_not_purged: "有一本书已彻底删除，但它的飞书文档还没删掉，我会继续重试。\n{reason}"
  backup_not_purged: "备份 {reason} 已损坏或无法改写，没能从中清除已彻底删除的书。请手动删掉这个文件。"
  reply_set_aside: 第 {number} 条回复没能送到 {chat}，已先搁下，原因见日志。一天之内，这个会话再有送不到的，只记日志，不再提醒。
