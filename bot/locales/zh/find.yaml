command:
  find: /find 词句（/查找）数出正文里一共几处，按顺序列出每一处；可在末尾加范围，如 3-10。全书替换：/查找 旧词 换成 新词，先预览，可撤销；新词留空就是删掉
button:
  find_all: 看全部{count}处
  find_places: 逐处查看
  find_in_memory: 搜相近的内容
  approve_replacement: 通过这次替换
  replace_all: 确认替换
  delete_all: 确认删掉
  recast_instead: 改用改名
find:
  title: 查找“{phrase}”
  whole_book: 全书
  one_chapter: 第{first}章
  chapters: 第{first}到{last}章
  total: "{scope}共 {count} 处，分布在 {chapters} 章。"
  none: "{scope}没有“{phrase}”。"
  paragraph: "{name} 第{number}段"
  in_title: "{name} 标题"
  in_draft: "{where}（未定稿）"
  more: 这里只摘最相关的几段。“{phrase}”在正文里共有 {count} 处。
  preview: 预览：“{old}”换成“{new}”
  preview_deletion: 预览：删掉“{old}”
  sample: "改前：{before}\n改后：{after}"
  entries: 记忆和大纲里有 {count} 条跟着改。
  is_a_name: “{name}”是书里的一个名字。替换只改正文；用改名，别名、记忆和大纲会一起改。
  hint: 还没有改动。确认之后也可以一次撤销。
  replaced: “{old}”已换成“{new}”
  deleted: 已删掉“{old}”
reason:
  substitute: 把“{old}”换成“{new}”
problem:
  phrase_too_long: 要找的词句不能跨段，最长 {limit} 字。请截取其中一小段再试。
  same_phrase: 新旧两个写法一样，没有要换的。
  replacing_empties: 这样会把一整章删空，所以没有动。要删掉一章，请用 /删章。
  replacing_under_a_draft: 还有一稿没写完或没定下（任务 {task}），现在替换会漏掉它。发“/任务”看看，处理完再试一次。
