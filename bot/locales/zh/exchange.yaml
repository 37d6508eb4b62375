command:
  import: /import（/导入）导入写好的书稿。先看分章，确认了才收进书里。分得不对，给一个标题作样子：/导入 标题 第三炮；/导入 保留 留下被略去的行。确认：/导入 确认，后面可加“接在后面”或“新书”。压缩包里的文件夹：/导入 当正文 名称，也可以是“当笔记”“不要”
  export: /export（/导出）导出书稿。导出全书时，已存的简介和标签会一并带上。可带章号和格式：/export 213-216 番茄；格式还有 docx、epub、md、jsonl。/导出 全部资料 连记忆、文件和技能一起打包
  contents: /contents（/目录）看目录。/contents 120 翻到那一章。楔子、番外这样读：/read 楔子
import:
  how: 导入书稿
  send_it: 把书稿文件直接发给我。我先给你看分章，确认了才收进书里。
  in_group: "先把文件发到群里，再引用它并 @我。\n也可以请建这本书的人私聊我：先发 /切换 {book}，再发文件。"
  upload: 上传书稿
  by_link: "打开链接上传书稿，传完回到这里看分章。链接 {minutes} 分钟内有效，只能上传一次，请不要转发。"
  kinds: 支持 txt、md、docx、epub，或每章一个文件的 zip；最大 {megabytes} MB、{chapters} 章。
  unreadable: 这个文件没能导入
  preview: 《{title}》分章预览
  total: 共 {chapters} 章，{length}
  into: 确认后收进{book}。已有的正文和设定都不会被覆盖。
  into_untitled: 确认后才会收进书里，之后也可以撤销。
  nothing_new: 这些内容{book}里都有了，不用再导入。
  example_title: 给我一个章节标题
  example_how: "从书稿里原样复制一个章节标题发来，我照它的样子重新分章。比如：\n/导入 标题 #{id} 第三炮"
  left_out: 这 {count} 行不会收进书里
  first_left_out: 这里只列了前 {count} 行。
  none_left_out: 这份书稿没有略去任何一行。
  started: 正在导入，好了告诉你。
  queued: 手头的任务做完就导入，好了告诉你。
  done: 已导入{book}
  unchanged: "{book}的正文没有变动"
  next: 导入不花钱，正文现在就搜得到。这些章我还没读过；接着写之前，建议先点“读进记忆”，我会先报价。
export:
  done: 已导出{book}
noted:
  and_more: "{list}等 {count} 处"
  no_headings: 没找到章节标题，整篇算作一章。要分章，可以给我一个标题作样子，或在每章开头单起一行写“第1章 标题”。
  oversized: 比别的章长得多，可能有标题没认出来：{list}
  gaps: 缺章：{list}
  empty: 只有标题、没有正文，已略过：{list}
  twice: 重复出现且内容相同，只留一份：{list}
  set_aside: 章号重复或对不上，照原位保留，不占章号：{list}
  renumbered: 章号像是笔误，已按前后改正：{list}
  reordered: 顺序不对，已按章号排好：{list}
  differs: 和书里现有的不同：{list}。现有正文不动，文件里的另存为新的一版，发“/版本”加章号或标题可以对比和选用。
  damaged: 有个别字符已损坏，显示为 �：{list}
  skipped: 没有读取的文件：{list}
  notes: 有 {count} 处批注，不会导入。
  footnotes: 有 {count} 条脚注，不放进正文，另存为一篇笔记。
  footnotes_left: 有 {count} 条脚注，没有收进正文，也没有另存：{list}
  unwritten: 还没写，不在文件里：{list}
  rehearsed: 这些是演练稿，不要拿去发表：{list}
  restarts: 各卷从头编号，已改为全书连续编号。新卷起于：{list}
  joined: 同一章号的上下篇已合为一章：{list}
  same: 书里已有，不再导入：{list}
  extras: 不占章号：{list}
  contents: 略去目录和重复的标题 {count} 行：{list}
  page_marks: 略去页码和页眉 {count} 行：{list}
  links: 有 {count} 个链接，只留文字，网址不会导入。
  emphasis: 有 {count} 段带加粗、斜体等格式，导入后只留文字。
  struck: 有 {count} 处文字带删除线，会照常收进正文：{list}
  pictures: 有 {count} 张图片，不会导入。
contents:
  title: "{book}目录"
  none: 还没有章节。发“/写”动笔，或发“/导入”收进写好的书稿。
  hint: 翻到某一章：/目录 120
  which: 要读哪一篇？
button:
  import: 确认导入
  import_append: 接在末章之后
  import_new: 导入为新书
  import_lines: 看略去的行
  import_keep: 全部保留
  import_example: 分章不对
  import_again: 换个文件
  undo_import: 撤销导入
  export_as: 导出{format}
  contents: 看目录
  read_it: 阅读
  read_on: 往下读
task:
  kind: {preview: 给书稿分章, import: 导入书稿, export: 导出书稿}
step: {split: 分章, store: 收进书里, pack: 生成文件}
stopped:
  kept_import: 已有一部分章节收进书里，重试会接着导入；不想要了，发“/撤销”。
reason:
  import: 导入《{title}》
problem:
  example_too_long: 只要一个章节标题：一行，不超过 {limit} 字。
  no_such_heading: 书稿里没找到像“{heading}”这样的标题。请从书稿里原样复制一个章节标题，要一整行。
  manuscript_too_large: 书稿超过了 {megabytes} MB（压缩包和 docx 按解压后算）。请分成几个文件，依次导入。
  too_many_chapters: 章节太多，或章号太大：一本书最多 {limit} 章。请检查章节标题，或分成几本书。
  too_many_lines: 书稿超过了 {limit} 行。请分成几个文件，依次导入。
  file_empty: 「{name}」里没有找到正文。如果内容是图片或扫描件，请先转成文字。
  file_unsplit: 「{name}」里连着 {limit} 多字都没找到章节标题。请在每章开头单起一行写“第1章 标题”，再发一次。
  file_old_word: 「{name}」是旧版 Word 或 WPS 格式（.doc、.wps）。请另存为 docx 或 txt 再发。
  file_unsupported: 「{name}」是 {kind} 文件，我读不了。请转成 txt、docx 或 epub；压缩包请用 zip。
  file_locked: 「{name}」设了密码或版权保护。请另存一份不加密的再发。
  file_broken: 「{name}」已损坏或不完整，打不开。请重新保存一份再发。
  file_packing: 「{name}」用了不常见的压缩算法。请用系统自带的压缩功能重新打成 zip。
  file_encoding: 读不了「{name}」，可能是文件有损坏、混用了编码，或编码不常见。请用 UTF-8 另存一份再发。
  file_garbled: 「{name}」从第 {line} 行起有乱码，可能混用了编码，或曾按错误的编码保存过。请找到原稿，用 UTF-8 另存再发。
  file_bad_line: 「{name}」第 {line} 行格式不对。每行应是一个 JSON 对象，含 number（整数或 null）、title 和 text。
  archive_without_text: 「{name}」里没有 txt、md、docx 或 epub 文件。请把章节存成这几种格式，再打包。
  no_upload_address: 这里收不了文件，也还没有上传地址。请管理员设置 INKROOM_PUBLIC_URL，或在服务器上运行 inkroom import 文件名。
  no_preview: 没有等着确认的书稿。发“/导入”看怎么导入。
  already_imported: 《{title}》已经导入过了，或者正在导入，不会导两遍。发“/目录”看看。
  nothing_to_export: 没有可以导出的正文。发“/目录”看写了哪些章。
  no_such_section: 没有标题带“{name}”的章节。发“/目录”看看，或发 /读 章号。
