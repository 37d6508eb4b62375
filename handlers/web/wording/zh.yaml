locked:
  title: 请用专属链接打开
  text: 运行 make run 或 inkroom serve 时，终端里会显示一条带访问令牌的链接。打开一次，这个浏览器就记住了。
conversation: 对话
message: 消息
placeholder: 说点什么，或输入 /帮助
keys: Enter 发送，Shift + Enter 换行
send: 发送
latest: 有新消息 ↓
expand: 展开全文
collapse: 收起
download: 下载
offline: 暂时连不上 Inkroom，正在重试……
attach: 导入
attach_hint: 导入书稿，也可以把文件拖到页面上
upload:
  title: 上传书稿
  kinds: 支持 txt、md、docx、epub，或每章一个文件的 zip，最大 {megabytes} MB。文件大的话，点“上传”后请稍等。
  send: 上传
  done_title: 传好了
  done: 请回到聊天，分章预览马上就到。确认之后才会收进书里。
  gone_title: 这个链接已失效
  gone: 它已经用过，或者过期了。请回到聊天，再发一次 /导入。
stage:
  pending: 未开始
  running: 进行中
  completed: 已完成
  failed: 失败
  skipped: 已跳过
error:
  unreachable: 连不上 Inkroom，没有发出去。请确认它还在运行，再试一次。
  locked: 访问令牌已失效。请在新标签页打开终端里显示的链接，再回到这里继续。
  foreign: 无法确认请求来自本页面。如果用了反向代理，请让它保留 Host 请求头。
  too_long: 这条消息超过了五万字，请分几次发送。
  blank: 消息是空的，写点什么再发吧。
  malformed: 请求格式不对，请刷新页面再试。
  not_stored: 这条消息没能保存。请稍后再试；若仍不行，请查看服务日志。
  file_too_large: 文件超过了 50 MB。请分成几个文件，依次导入。
  no_file: 还没有选择文件。
  file_gone: 这个文件已经过期，请再导出一次。
