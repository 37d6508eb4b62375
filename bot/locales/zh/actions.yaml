# What an action does, where its command's help speaks of another.
does:
  template.adapt: 把这几章改编成一本新书，原书不动
  template.switch: 换一种写法，替下原来模板的规则和技能
  approval.approve_change: 通过这一次改动
  audit.repair: 改后文，让它与前文一致
  audit.waive: 标为有意为之，以后不再提
  brainstorm.keep: 留下这个备选
  brainstorm.more: 再出一批备选
  brief.replace: 把梗概换成这段文字
  brief.show: 看梗概
  chapters.append_again: 把上次续写的部分重写一遍
  chapters.finish: 把这一章算作写完
  design.replace: 整份换成这段文字
  export.folder: 连记忆和大纲一起打包导出
  files.upload: 用附件替换同名文件
  files.write_personal: 修改你的自我介绍
  find.replace: 按预览替换
  form.cancel: 不填了
  impact.of_change: 查这次改动影响了哪些后文
  impact.of_entry: 查后文是否与这条记忆相符
  import.confirm: 按预览导入
  import.keep_lines: 保留略去的行，重新预览
  import.sort_files: 调整文件的用途，重新预览
  import.split_by_example: 照这个标题分章，重新预览
  interview.begin: 问你几个关于这本书的问题
  outline.replace: 把大纲换成这段文字
  outline.retitle: 改细纲的标题
  passage.draw: 只把这一处另写几版
  plan.create_part: 拟出还缺的这部分
  secrets.disclose: 不再保密
  secrets.show_to_readers: 更改读者能否看到这一条
  skills.edit: 改写这个技能
  skills.switch: 启用、停用或移除这个技能
  study.offer: 看通读或分析的报价与结果
  study.save_as_skill: 把分析存为技能
  style.learn_from_chapters: 照这几章锁定文风
  style.unlock: 解除文风锁定
  template.copy: 照另一本书开一本新书
  versions.withdraw: 不用这一版，正文不动
# The same, with what its arguments stand for.
resolved:
  undo: 撤销“{change}”
  use: 把{name}换成第{version}版
  half: 把这段文字原样存为{name}，记作还没写完
  replace: 按预览把“{old}”都换成“{new}”
  delete: 按预览删去所有的“{old}”
  keep: 留下“{text}”
