command:
  revise: /revise 3 ¶4 要求（/修改）改写一处：扩写、精简、润色、换视角、删掉，其余一字不动。指明位置可用 ¶4、¶4-6、第4段、最后一段、“原句”，或引用那一段；¶4+ 是在第4段后补写。只说改什么也行：/revise 208 改成她没拿到钥匙。@120-340 按字的位置指，从 0 数起
  draw: /draw 3（/再来几版）另写几版供挑选，选定之前书不变。默认整章三版；只写一处：/draw 3 ¶4 3 要求、/draw 3 “原句” 3 要求；只换结尾：/draw 3 结尾 2版；在某一版上接着改：/draw 3v5 1 再狠一点
  versions: /versions 3（/版本）列出一章的所有版本
  diff: /diff 3（/对比）看一章最近改了哪里；/diff 3v1 v2 对比任意两版
  use: /use 3v2（/采用）把某一版定为正文：恢复旧版、选定新稿都用它。退回上一版：/use 上一版。加“这段”只取备选稿改的那一处；加“确认”则大幅删减也不再问
  replace: /replace 3（/替换）用你自己的稿子替换一章，一字不改。发完指令再贴正文；能发文件的会话里，也可以引用文件。只写了一半：/replace 3 未完
  replace_more: /replace more 正文（/续贴）替换时再补一段；直接发正文也一样
  replace_done: /replace done（/贴完了）正文贴完，保存；带章号就存到那一章
  replace_cancel: /replace cancel（/不换了）丢掉贴到一半的正文
  impact: "/impact（/影响）看最近一次改动牵连后文哪些句子、记忆和大纲。可带章号或 M12、C5。查后文是否违背某件事：/impact 87 老赵死了。加“重查”再查一遍，加“全部”连已排除的也列出。接着通读后文：/impact #7 通读"
  patch: /patch（/跟改）照最近的影响报告修补未发布的章节和大纲；带章号只补那一章
  publish: /publish 1-205（/已发布）标记为已发布，此后不再改动；不带章号看发到哪了
  unpublish: /unpublish 205（/取消发布）解除已发布章节的锁定
  recast: /recast 沈默 沈砚（/改名）给人物、地点等改名，正文、记忆和大纲一起改，先预览。不想改到某个名字，末尾加“除了 沈默言”；要一并改，加“连同”
  insert: /insert 209（/插入）在这一章后面插一章，后面的章号顺延；可跟这一章的细纲
  move: /move 12 15（/移动）挪动一章。先写现在的章号，再写新的；也可以写 /move 12 15后
  remove: /remove 12（/删章）删去一章，后面的章号前移，可以撤销
button:
  recast_too: 一并改名
  recast_back: 一并改回
  recast_include: 也改
  recast_spare: 不改
  recast_all: 拿不准的都改
  recast_held: 看没改的
  versions: 所有版本
  diff: 对比
  pick: 用这版
  use_version: 用第{version}版
  withdraw_cut: 不删了
  confirm_cut: 确认删减
  read_version: 读全文
  paste_done: 贴完了，保存
  paste_cancel: 不换了
  impact: 查后文影响
  patch: 修补后文
  also_mentioned: 另有{count}处提到
  trace_again: 重查
  read_more: 再通读{count}章
  reread: 补记记忆
  recast: 确认改名
versions:
  title: "{name}的版本"
  line: 第{version}版 · {status}
  hint: 也可以发：/采用 {place}v{version}、/对比 {place}v{version}
  locked: 这一章已发布，不能换版本。
  only_one: "{name}只有这一版。"
  and_more: "{names}等 {count} 章"
  status: {current: 正文, candidate: 待选, superseded: 旧版, rejected: 未采用}
  origin: {draft: 初稿, repair: 审校后修改, revision: 局部修改, draw: 另写一版, passage: 另写一处, ending: 另写结尾, person: "{who}的稿子", rename: 改名或替换, import: 导入, sample: 样书}
diff:
  title: "{name}：第{old}版 → 第{new}版"
  sum: "{count} 段不同，其余未动 · {was} → {now}"
  same: 两版的文字没有差别。
  retitled: 标题：{was} → {now}
  changed: 第{paragraph}段
  added: 新增第{paragraph}段
  removed: 删去原第{paragraph}段
  was: 原：{text}
  now: 改：{text}
use:
  withdrawn: "好，不用第{version}版，{name}保持原样。"
  done_use: "{name}已换成第{version}版"
  done_replace: "{name}已按你的稿子保存"
  length: 共 {length}。
  merged: 这一章后来有过改动，我只换上了第{version}版的那一处，其余改动都还在。
  former_kept: 原来的第{version}版（{length}）还留着。
  next: 我这就重读这一章，更新记忆，再查后文有没有受影响。
  already: "{name}用的就是第{version}版，没有改动。"
  rereading: "{name}用的就是第{version}版，我这就把它记入记忆。"
revise:
  done: "{name}改好了（第{version}版）"
  drafted: "{name}改出了第{version}版"
  not_in_book: 这一版还没收进书里，满意就点“用这版”。
  which: 这段话在{names}里都有。请带上章号再发，如：/修改 {place} {instruction}
draw:
  chapters: "{name}另写了 {count} 版"
  endings: "{name}的 {count} 个新结尾"
  line: 第{version}版：{text}
  hint: 都没有审校，选定之前书和记忆不变。选一版：/采用 {place}v{version}
  passages: "{name}这一处的 {count} 种写法"
  insertions: "{name}补写的 {count} 种写法"
  was: 原文（{length}）：{text}
  take: 第{version}版 · {length}
  take_hint: 选定之前书不变。说“用第{version}版”就换上；想接着改：/再来几版 {place}v{version} 1 要求
large_cut:
  title: 这会删去{name}的不少内容
  figures: 现在 {was}，改后剩 {now}，少了 {lost}（{percent}%）。
  held: 书还没有动，改后的稿子存为第{version}版。确实要删，请确认。
paste:
  ready: 请把{name}的正文贴过来，可以分几条发，也可以发文件。发完说一声“完了”。
  got: 收到 {count} 条，共 {length}，到“…{end}”为止。还有就接着发，发完说“完了”。
  repeated: 这一条和上一条一样，没有重复收。目前 {count} 条，共 {length}。
  which: 收到 {length}，还没保存。这是{name}的稿子吗？是就点保存；是别的章，请发“/贴完了”加章号。
  unfinished: 你给{name}贴的 {count} 条（{length}）还没保存。请先保存或放弃，再发这一份。
  in_group: 在群里，每一条都要 @我。
  changed: 你开始贴之后，{name}又有了新版本。你贴的还在；仍要替换的话，那一版也会留着。
  dropped: 好，不换了，书没有改动。
  other_heading: 注意：稿子的标题写的是第{chapter}章，我按你说的存成了{name}。放错了就撤销。
impact:
  started: 我去查后文，查完告诉你。
  title: 后文影响：{change}
  title_statement: 后文核对
  memory_title: 记忆已更新
  became: "{was} → {now}"
  is: "{now}"
  gone: 不再成立：{was}
  source: "{name}原文：{text}"
  sum: 有 {what}对不上了。
  none: 没有查到对不上的地方。
  all_mended: 查到的地方都已经改过了。
  wording_only: 只是换了说法，情节和设定没变，后文不用动。
  nothing_ahead: 这之后还没有正文或细纲，没有什么会受影响。
  model_failed: 模型没能做完核对，这份报告可能不全。{why}
  unjudged: 有 {count} 处用词相关，但没有经过核对。
  locked: 其中 {count} 句在已发布的章节里，只列出，不改。
  informed: 起草时参考过原内容的：{names}
  read_all: 后面的 {count} 章都通读过了。
  read: 通读了{names}。
  numbers: 第{ranges}章
  searched: 还有 {count} 章只按用词和记忆检索过，没有通读，换了说法的地方可能漏掉。
  reading_price: 再通读其中最相关的 {count} 章，预计 {cost}。
  sentence: "{name}第{paragraph}段：{text}"
  published: 已发布
  unsure: 未核对
  cleared: 提到了，但看来无碍
  plan_fix: 拟改为：{text}
  price: 修补 {what}，预计 {cost}，可以一步撤销。
  memory: 记忆：{what}。明细：/历史 C{number}
  memory_same: 重读过了，记下的设定没有变化。
  unread: "{names}的正文已经换好，但还没记入记忆。{why}"
patch:
  done: 修补了 {what}
  more: "{name}还有改动"
  waiting: "{names}在此期间有过变动，修补稿没有采用，发“/版本”加章号可以看到。"
  failed: "{names}没补成，可以再发一次 /跟改。{why}"
publish:
  done_publish: 已锁定 {count} 章：正文和章号都不会再改动。
  done_unpublish: 已解锁 {count} 章，可以修改了。
  unchanged: 这些章本来就是这样，没有改动。
  standing: 目前已发布：第 {ranges} 章。
  none: 目前没有标记为已发布的章节。
  unwritten: 其中 {count} 章还没写，没有标记。
insert:
  done: 已插入第{chapter}章
  shifted: 原第{first}到{last}章各顺延一章，记忆、细纲、伏笔和秘密的章号都跟着改了。
  planned: 细纲记下了。让我写：/写 {chapter}；用你的稿子：/替换 {chapter}
  unplanned: 这一章还空着。让我写：/写 {chapter} 要求；用你的稿子：/替换 {chapter}
move:
  done: 原第{former}章现在是第{chapter}章
  up: 原第{first}到{last}章各前移一章，记忆已按新的顺序排好。
  down: 原第{first}到{last}章各顺延一章，记忆已按新的顺序排好。
  text_unchanged: 正文一字未动，请留意前后的衔接。
remove:
  done: 已删去{name}
  shifted: 原第{chapter}章起各前移一章，记忆、细纲、伏笔和秘密的章号都跟着改了。
  kept: 这一章的记忆已撤回。撤销即可连同正文一起找回。
recast:
  left_over_redone: "{names}里还写着“{old}”，这次没有改到。"
  left_over: "{names}是改名之后才写成、改过或发布的，里面仍是“{new}”。"
  preview: 预览：{old} → {new}
  done: "{old}已改名为{new}"
  counts: 正文 {chapters} 章共 {mentions} 处，记忆 {entries} 条，大纲 {plans} 条，名字和别名 {aliases} 个。
  published: 已发布的章节不改，还有 {mentions} 处：{names}
  held: 另有 {count} 处拿不准是不是“{old}”，可能是别的名字或普通的词，先不改：
  held_at: "{place}：…{context}…"
  in_memory: 记忆或大纲
  left: 拿不准的 {count} 处没有改：{words}
  spared: 不改：{words}
  times: "{word}（{count} 处）"
  other_names: 这些称呼不变，要改请另发一次：{names}
  hint: 还没有改动。有不该改的词，在指令后加“除了 某词”；有该改却没改的，加“连同 某词”。
  stale: 预览之后书里有过变动，请再看一遍。
  alias_kept: “{old}”留作别名，这样我仍认得已发布章节里的旧名。
task:
  kind: {revision: "修改第{chapter}章", patch: 修补后文, drawing: "给第{chapter}章另写几版", follow_up: 更新记忆并查后文, tracing: 查后文影响}
step: {locate: 找段落, impact: 查后文}
reason:
  use: 第{chapter}章换成第{version}版
  replace: 替换第{chapter}章
  revise: 修改第{chapter}章
  patch: 修补后文 {count} 章
  publish: 标记第{first}到{last}章已发布
  unpublish: 解锁第{first}到{last}章
  insert: 插入第{number}章
  move: 把第{former}章挪成第{number}章
  remove: 删去{name}
  recast: "{old}改名为{new}"
long_change: 这次要改的地方多，得花一点时间，改完就告诉你。这期间发来的消息，改完后会依次回复。
problem:
  half_imported: 上次导入中断了，书里只有一部分，所以先不往下做。发“/重试”或再导入一次同一份稿子，就能补齐；不想要了，发“/撤销 C{number}”。
  long_change: 这本书正在做一次大改动，还没改完，请稍后再试。
  replace_which: 是哪一章？说“13章以这个为准”，再把正文贴过来。
  renaming_under_a_draft: 还有一稿没写完或没定下（任务 {task}），现在改名会漏掉它，书里就有两个名字了。发“/任务”看看，处理完再点一次。
  chapter_removed: 这一章已经不在书里了。发“/历史”找到那次删除，可以撤销。
  chapter_busy: 这一章还有没做完的任务。请先发 /取消 {task}，或等它做完。
  planning_now: 我正在按现在的章号拟大纲。请等它拟完再调整章节，或先发 /取消 {task}。
  chapter_too_long: 一章最多 {limit} 个字符，这一份没有收。如果是好几章，请分开替换。
  several_chapters: 这份稿子里还有“{heading}”，像是不止一章，我没有保存。请一次只发一章。
  own_text_empty: 这个文件是空的，书没有改动。请检查后重发。
  one_file_only: 一章请只发一个文件。
  no_paste: 你没有贴到一半的正文。先发“/替换”加章号，再贴。
  passage_not_found: "{name}里没找到“{passage}”。请照抄原句，或带上章号再发。"
  passage_repeats: 这段话在{name}里出现了不止一次。请连同前后文多引一些。
  passage_changed: 第{chapter}章的这一段后来改过了，我没有动。请先发“/读 {chapter}”看看现在的写法。
  no_such_paragraph: "{name}共有 {count} 段。请在 1 到 {count} 之间选，小的写在前，如 ¶1 或 ¶1-{count}。"
  no_such_offsets: "{name}的这一版共 {count} 个字符，选区不在其中。请重新选取。"
  which_passage: 要另写哪一处？请带上段号或原句，如：/再来几版 {place} ¶4。整章另写不用带版本号。
  deletes_everything: 这样第{chapter}章就一个字也不剩了，我没有动。要删整章，请发“/删章 {chapter}”。
  passage_length_missed: 这一处原有 {now} 字，要改到 {wanted} 字左右，模型试了两次仍是 {got} 字，我没有采用。可以重试，或换个字数。
  passage_no_different: 模型试了两次，写出来的都和已有的几乎一样，我没有采用。可以重试，或把要求说得具体些。
  passage_is_secret: 这一处写到了还没揭晓的秘密，我不能把它交给模型。请避开那一句再选，或先发“/秘密”调整。
  take_outdated: 第{version}版改的那一处，后来又改过了，换上它会盖掉那次改动，所以我没有动。请发“/读 {chapter}”看看现在的写法，再重新要几版。
  nothing_located: 没在第{chapter}章找到与此相关的段落。请引用要改的那一段，或把原句放进引号再发。
  too_many_paragraphs: 一次最多改 {limit} 段。改动这么大，请分几次，或发“/重写 {chapter}”整章重写。
  instruction_is_secret: 这个要求触及还没揭晓的秘密 {entry}，我不能把它交给模型。请换个说法，或先发“/秘密 {entry}”调整。
  too_many_drawn: 一次可以写 1 到 {limit} 版。
  no_ending_to_draw: 第{chapter}章分不出单独的结尾。请发“/再来几版 {chapter}”整章另写。
  unnumbered_not_drafted: 楔子、番外不能整篇另写。可以用“/修改”改段落，或用“/替换”换成你的稿子。
  unnumbered_stays: 楔子、番外没有章号，不能挪动。
  nothing_to_trace: 没有可查的改动。想核对某件事，请发：/影响 87 老赵死了
  no_such_report: 没有这份影响报告。先发 /影响。
  report_outdated: 这份报告说的那次改动已经撤销，后文不用再补。
  nothing_to_patch: 没有可以修补的了：要么已经改过，要么在已发布的章节里。发“/影响”看看。
  renumbers_published: 这会改动已发布章节的章号（到第{last}章为止）。确实要改，请先发 /取消发布 {first}-{last}。
  renumbered_since: C{number} 之后章节又调整过。请先发 /撤销 C{later}，再撤销它。
  written_since: 第{chapter}章后来有了正文，撤销会把它一并拿掉。确实不要了，请发 /删章 {chapter}。
  nothing_to_insert_before: 正文和细纲只到第{last}章，只能插在这之前。往后写请发 /写。
  move_out_of_range: 只能挪到第1到{last}章之间。
  already_there: 它本来就是第{chapter}章，没有改动。
  plan_moved: 第{chapter}章刚有过变动，所以没有挪。请看一眼现在的大纲，再挪一次。
  too_many_side_stories: 这两章之间的番外太多，排不下了。请先删去一篇。
  same_name: 新旧名字都是“{name}”。请先写旧名，再写新名。
  name_in_use: “{name}”已经是{other}的名字。请换一个；如果是同一个人，请用 /合并。
  name_not_found: 正文和记忆里都没有“{name}”。请核对写法，注意繁简和大小写。
  not_a_longer_name: “{word}”不是包含“{name}”的更长的词。请写出整个词。
