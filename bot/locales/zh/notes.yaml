command:
  notes: /notes（/笔记）看你带来的设定、人物卡和大纲。/notes 名字 看原文
  notes_add: /notes add（/存笔记）把设定或大纲原样存下：先写名字，换行再贴内容，或者附上文件
  notes_remove: /notes remove（/删笔记）加名字，删掉一份笔记和从中整理出的条目
notes:
  title: 作者笔记
  unnamed: 笔记
  how: 发“这是我的设定”，换行贴上内容或附上文件，我会原样存下。
  kept: 已原样存下「{name}」
  next: 存笔记不花钱，现在就搜得到，写的时候也会查。点“读进记忆”可以整理成人物、设定和伏笔，我会先报价。
  removed: 已删掉「{name}」，从中整理出的条目也一并撤下。
  count: 笔记 {count} 份，原样保存，读者看不到
  preview: 笔记预览
  quoted: 「{quotation}」——笔记 {entry} {title}
  unread: 还没读过的笔记
  read_too: 报价已含还没读过的笔记。
  why: 我把笔记整理成人物、设定和伏笔，每条都附上你的原话，以你写的为准。没填的模板项会跳过。
  learnt: 从笔记里记下 {count} 条，每条都附有原话。
  unfounded: 另有 {count} 条在笔记里找不到原话，没有记。
sorting:
  title: 哪些是正文，哪些是笔记
  which: 哪一份是正文？
  why_ask: 有几份看起来都像正文。请选一份，其余的不导入。
  role: {chapters: 正文, notes: 笔记, left: 不导入, open: 待定}
  line: "{number}. {role}｜{what}"
  folder: "{folder}/（{count} 个文件）"
  files: "{names}等 {count} 个文件"
  more: 还有 {count} 组，点“调整”查看。
  hint: 也可以指定某个文件或文件夹：/导入 当笔记 名字；另有“当正文”“不要”。
noted:
  plans: 按你的大纲写：{list}
  plans_replaced: 替换你先前写的细纲：{list}
  plans_cut: 细纲太长，起草时只用前面一部分：{list}
  notes_replaced: 替换书里的同名笔记：{list}
  keys: 像是存放密钥的文件，不会导入：{list}
  properties: 略去文件开头的属性 {count} 行。
button:
  sort_files: 调整
  as_chapters: 当正文
  as_notes: 当笔记
  as_left: 不导入
  remove_note: 删掉这份笔记
  study_notes: 读笔记
kind: {note: 笔记}
step: {read_notes: 读笔记}
reason:
  note: 存下笔记「{name}」
  remove_note: 删掉笔记「{name}」
  learn_notes: 整理笔记
problem:
  no_such_folder: 这次发来的文件里没有「{name}」。请用预览里的序号，或文件、文件夹的名字。
  which_series: 有几份都像正文，请先在预览里选一份，或发“/导入 当正文”加序号。
  nothing_chosen: 现在没有任何文件会被导入。请在预览里点“调整”，选出正文或笔记。
  nothing_to_sort: 还没有收到内容。请在这句话后面换行贴上，或者把文件发给我。
  file_of_keys: 「{name}」像是存放密钥的文件，我不会读它。如果其实是书稿，请改个名字再发。
  note_has_key: 这段话里像是有密钥，没有存成笔记。请去掉密钥再发。
  note_kept_already: 这份笔记已经存过了。发“/笔记”查看。
  no_such_note: 找不到叫「{name}」的笔记，或者同名的不止一份。发“/笔记”看完整的名字。
