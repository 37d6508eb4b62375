read_all: 展开全文
in_file: 全文见随后发来的文件：{name}
typed: "{label}：{command}"
slow_click: 处理得有些慢，请稍候。如果一直没有回复，请再点一次。
open_doc: 打开文档
no_doc:
  scope: 机器人还没有云文档权限，先发文件。管理员运行 inkroom doctor 就能看到该开通哪几项。
  failed: 飞书文档没建成，改发文件。
  truncated: 内容太长，一份飞书文档放不下，改发完整的文件。
  slow: 飞书文档迟迟没建好，改发文件。
  unshared: 文档没能共享到这个会话，改发文件。
round_trip:
  pull: 收回文档
  hint: 可以直接在文档里修改、评论。改完点“收回文档”，修改和评论就会回到书里。
  applied: 已按这条意见改好，见书里的 v{version}。这份文档的正文不会跟着变。
