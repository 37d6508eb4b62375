quota:
  near: 本月的飞书 API 已调用 {calls} 次，额度是 {limit} 次。为了省着用，进度卡片会少更新几次。额度由企业的所有自建应用共用，用完后机器人就无法回复。实际额度不同的话，请修改 INKROOM_FEISHU__MONTHLY_CALLS。
  spent: 本月的飞书 API 额度已用完（其中 Inkroom 用了 {calls} 次），机器人暂时无法在飞书里回复。额度下月 1 日恢复，也可以升级飞书版本。书稿不受影响，可以在网页上接着写；没发出去的回复会保留七天。
command:
  doc: /doc 12（/文档）把一章做成在线文档，方便通读和批注。也可以 /doc 1-5、/doc 设定、/doc 大纲。没有在线文档的平台会收到文件
  doc_pull: /doc pull 12（/收回文档）把飞书文档里的修改和评论收回书里。书里这一章也改过的话，会逐段合并
problem:
  doc_none: 这里没有可以收回的文档。请先在飞书里发“/文档 12”，改完再收回。私聊里建的文档，要在那个私聊里收回。
  doc_gone: 这份文档已经删除，书里没有动。可以从回收站恢复后再收回，或发“/文档”重建一份。
  doc_emptied: 这份文档是空的，书里没有动。如果是误删，请在文档的历史记录里还原，再收回一次。
  doc_refused: 飞书不让读取这份文档，书里没有动。请确认机器人仍是文档的协作者，再收回一次。
  doc_scope: 应用缺少 {scope} 权限，读不了文档。请管理员在飞书开发者后台开通并发布，再收回一次。文档里的修改都还在。
  doc_heading_missing: 文档里找不到标题“{heading}”，分不清各章的起止，书里没有动。请把这行标题放回原处，再收回一次。
  doc_too_long: 一份文档最多放 {chapters} 章、{characters} 字。请缩小范围，或用“/导出”取全书。
  doc_empty: 这本书还没有这部分内容。发“/构思”。
button:
  use_document: 改用文档里的写法
  pulled_comments: 看批注
  doc_bible: 设定集文档
doc:
  chapters: 第{first}-{last}章
  bible: 设定集
  outline: 大纲
  copy: 这是此刻的副本，在里面改动不会写回书里。
  secrets: 还没揭晓的 {count} 条秘密没有放进去，发“/秘密”查看。
  cut: 条目太多，只收了最要紧的 {count} 条。要全部内容，发 /导出 全部资料。
  entry: "{text}（{label}）"
pull:
  title: 收回文档
  no_edits: 正文没有新的修改。
  done: "{name}的修改已收回，存为 v{version}。"
  merged: "{name}在书里也改过，已和文档的修改合并，存为 v{version}。"
  overlaps: "{name}有 {count} 处两边都改了，暂时保留书里的写法。文档里的写法存在 v{version}。"
  in_book: 书里：{text}
  in_document: 文档：{text}
  deleted: （已删去）
  emptied: "{name}在文档里是空的，书里没有动。"
  removed: “{heading}”已不在书里，它的修改没有收回。
  refused: "{name}的修改没有收回，还留在文档里。{why}"
  stray: 有 {count} 段不在任何一章的标题下面，没有收回：“{text}”
  comments: "{name}收到 {count} 条批注。"
  reply: "{name}回复：{text}"
  comment_unplaced: 文档里有 {count} 处“{quote}”，分不清评论的是哪一处，没有收回。请连上前后文重新评论。
  comments_left: 还有 {count} 条评论没有收回：一章最多留 {limit} 条待处理的批注。处理一些后再收回一次。
  comments_scope: 评论没有收回：应用缺少 {scope} 权限。请管理员开通后再收回一次。
  comments_failed: 评论这次没读到，请稍后再收回一次。
  unanswered: 正文已按批注改好，但没能在文档里回复并解决评论，请到文档里手动点“解决”。
