command:
  write: /write（/写）写一章或连写几章。不带章号就写下一章；可带章号和要求：/write 3 两千字，结尾停在开门；连写：/write 1-3 或 /write 接下来5章；限额：/write 4-8 最多20块
  rewrite: /rewrite 3 要求（/重写）重写一章，旧版保留
  read: /read 3（/读）读一章。/read 3v1 读旧版，/read 3 文件 取 txt
  rule: /rule 内容（/规则）定一条写作要求。如：/rule 每章两千字
  tasks: /tasks（/任务）看任务进度
  cancel: /cancel（/取消）停下任务。带任务号只停那一个，否则全停
  retry: /retry（/重试）从停下的那一步接着做，可带任务号
  memory: /memory（/记忆）看记忆。后面可跟编号、类别、人名、章号或关键词，如：/memory M12、/memory 人物、/memory 林越 第30章
  remember: /remember 内容（/记住）记一条设定。中途才成立的，以“从第5章起”开头
  memory_edit: /memory edit M12 新内容（/改记忆）更正一条。剧情中途变的：/memory edit M12 从第5章起 新内容。不写编号，我列出相近的让你挑
  memory_since: /memory since M12 5（/改为从）让刚才的更正从指定的一章起才生效
  pin: /pin M12（/锁定）每章必带，剧情也不能改它
  unpin: /unpin M12（/解锁）解除锁定
  forget: /forget M12（/忘掉）删去一条，以后也不再记
  restore: /restore M12（/恢复）找回删去或归档的一条
  ask: /ask 问题（/问）问书里的事，回答附章节和原文
  sheet: /sheet 人名（/人物卡）看一个人的境界、钱物、欠债和知情。可带章号：/sheet 林越 第30章。看每一项的原文：/sheet 出处 林越
  track: /track 名目（/追踪）让状态表多记一项。也可以定等级或换算：/track 炼气<筑基<金丹、/track 1两=1000文
  untrack: /untrack 名目（/不追踪）状态表不再记某一项，或整类不记：/untrack 物品
  threads: /threads（/伏笔）看哪些坑该填了；/threads 全部 连小细节一起看
  snooze: /snooze M12（/暂缓）暂时不提这条伏笔。默认十章；/snooze M12 40 缓到第40章
  due: /due M12 30（/回收）定下这条伏笔在哪一章回收
  drop: /drop M12（/弃坑）这条伏笔不要了
  paid: /paid M12（/已回收）正文已经回收了这条伏笔，记忆没记上
  secret: "/secret 230 何九是卧底（/秘密）让一件事保密到指定的一章。先写揭晓的章号，再写真相\n给已有的记忆保密：/secret M12 230，或 /secret 230 关于 何九的身份\n补充：/secret M12 关键词：卧底、内线；知情：老赵；暗示：他总绕开警局\n解除：/secret M12 公开\n让读者看到一条设定：/secret M12 给读者看"
  alias: /alias 林越 小林（/别名）添一个别名
  merge: /merge 黑衣人 何九 第12章（/合并）前者并入后者，在这一章揭晓，不写则为最新一章；只是别称就写“全书”
  split: /split 小林（/拆分）这个别名其实是另一个人
  why: /why 3（/为什么）看写这一章时用了哪些记忆
  conflicts: /conflicts（/冲突）看等你裁定的矛盾
  accept: /accept M12（/采纳）有矛盾时，以这一条为准
  decline: /decline M12（/不采纳）有矛盾时，保留原设定
  history: /history（/历史）看谁改了什么；/history C5 看明细
  log: /log（/日志）按天看做了什么
  undo: /undo（/撤销）撤销一次修改。默认是你的上一步；/undo C5 撤销任意一次，之后的改动不受影响
  dream: /dream（/整理）合并重复的记忆，找出矛盾，归档过时的
  new: /new 书名 一句话的想法（/新书）开一本新书
  books: /books（/书架）看有哪些书
  switch: /switch 书名（/切换）换一本书
  rename: /rename 新书名（/改书名）给这本书改名
  language: /language 中文 或 /language en（/语言）换我说话的语言
  help: /help（/帮助）看指令
