serving: "Inkroom 已启动。用浏览器打开聊天页（地址里带口令，请勿外传）：\n  {address}"
working: "写作进程已启动，最多同时写 {count} 章。"
model: "模型：{name}"
rehearsal: "当前是演练模式：各项功能都能试，但正文只是占位文字。要接入真实模型，请在 .env 里填好 INKROOM_MODEL__BASE_URL、INKROOM_MODEL__API_KEY 和 INKROOM_MODEL__NAME，再重新启动。"
conversation: "直接输入消息，或用 /help 查看命令。/cancel 可中止写作；/quit 或 Ctrl-D 会等手头的任务做完再退出。"
empty_message: '消息是空的。可以试试：inkroom chat "/help"'
left_unfinished: "已退出，任务还没做完，已完成的步骤都保留着。服务若在运行会接着做；否则运行 inkroom chat 即可继续，不想写了就发 /cancel。"
no_current_book: '终端里还没有书。请用 -w 指定一本，或新建一本：inkroom chat "/new 书名 一句话构思"'
no_such_book: '没有找到《{name}》。-w 后面请填书名或编号，也可以新建一本：inkroom chat "/new 书名 一句话构思"'
ambiguous_book: "叫《{name}》的书不止一本。-w 后面请改填编号：{ids}"
no_tasks: "这本书还没有任务。"
no_hits: "没有找到与“{query}”有关的内容。"
in_chapter: "[第{number}章]"
in_book: "[全书]"
exported: "已导出 {count} 章到 {path}。"
cannot_write: "无法写入 {path}（{reason}）。请用 --output 换一个可写的位置。"
cannot_read: "读不了 {path}（{reason}）。请给出一个文件，或多个文件，如 章节/*.txt。"
imported: '已导入《{title}》。要撤销：inkroom chat -w {id} "/undo C{number}"'
unchanged: "《{title}》的正文没有变动。"
import_cut_short: "导入中断了。再运行一次同样的命令，会接着导入剩下的部分。"
needs_output: "{format} 文件没法在终端里显示，请用 --output 指定文件名。"
bad_range: "--chapters 应是一个章号或范围，如 213-216，而不是“{typed}”。"
saved: "已保存到 {path}"
cannot_save: "没法把 {path} 存到当前文件夹（{reason}）。请改用 inkroom export --output 文件名。"
