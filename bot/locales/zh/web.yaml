command:
  web: /web（/工作台）私聊发你一条链接，在网页上读稿、改稿、查记忆
  web_off: /web off（/退出工作台）在所有设备上退出工作台
web:
  title: 工作台
  about: 在网页上读稿、改稿、查记忆。
  open: 打开工作台
  note: "{minutes} 分钟内有效，只能用一次。谁打开它，谁就有你的权限，请不要转发。"
  overlaps: "{name}的同一处被两边都改了：你的稿子存为第{mine}版，书里仍是第{theirs}版。请在编辑器里选留哪一份。"
  sent_privately: 工作台的链接已私聊发给你。
  signed_out: 已在所有设备上退出工作台，没用过的链接也作废了。
platform: {workbench: 工作台}
problem:
  already_on_the_page: 你已经在工作台里了。要在别的设备上打开，请到飞书或企业微信里发 /工作台。
  no_web_address: 还不知道工作台的网址。请管理员设置 INKROOM_PUBLIC_URL，再发一次 /工作台。
  no_chat_for_link: 链接只能私下给你。请私聊我发 /工作台。
  text_changed_since: 这份稿子写好之前，{name}又被改过，现在是第{version}版，所以没有覆盖。请先对比，再决定用哪一份。
