# Signs that narration is a message to the user, and not story. Speech and game panels are never looked at.
# A story may show any one sign, so a message needs three, one of them about the work or the service.
# Different words of those two kinds count twice at most. The patterns are model-written.
about:
  work: >-
    细纲|大纲|本章|[这上下]一章|章节|章末|伏笔|钩子|爽点|题材|情节|剧情|正文|字数|\d+ ?字|篇幅|读者|用户|设定|人设|文风|描写|创作|续写|改写|扩写|润色|生成|内容|请求|话题|政策|规范|准则|人工智能|语言模型|(?<![a-z])ai(?![a-z])|助手|提供|协助|\b(?:chapter|outline|draft|plot|scene|beats|foreshadowing|word count|readers?|the user|content|request|prompt|guidelines|polic(?:y|ies)|language model|revisions?|revise|generate|comply|fulfill?|(?:help|assist)(?: you)? with)\b
  service: >-
    稍后|重试|再试|管理员|令牌|控制台|额度|配额|余额不足|扣费|充值|上游|渠道|分组|接口|服务器|服务繁忙|系统繁忙|不可用|限流|密钥|站点|客服|错误码|模型|\b(?:api|tokens?|quota|credits?|billing|upstream|server|service|rate limit|try again|unavailable|administrator|subscription|error)\b
manner:
  address: '[你您]|请(?!求)|\b(?:you|your|please|let me know)\b'
  apology: '抱歉|对不起|不好意思|很遗憾|\b(?:sorry|apologi[sz]e|unfortunately)\b'
  inability: '我[^，。\n]{0,6}(?:无法|不能|不便|没办法|没法|不会)|^(?:无法|不能)|超出|\bi(?: can''?t| cannot| can not| won''t|(?: am|''m) (?:unable|not able))\b'
  label: '^[\W_]*(?:注|备注|附注|说明|提示|作者的话|作者注|ps|p\.s\.|notes?|author''s note)[\W_]*[：:]|^[（(][^\n]*[）)]$|^(?:好的|当然|以下是|下面是|以上是|sure|certainly|here is|here''s)|作为一?[个名]?|\bas an\b'
# A prompt that names another language than the book's may be asking for it.
languages: {en: 英文|英语, zh: chinese|mandarin}
# An explanation speaks to its reader about services, policies and balances. These it does not say.
exposition:
  aside: >-
    抱歉|对不起|我[^，。\n]{0,6}(?:无法|不能|不便)[^，。\n]{0,8}(?:写|生成|提供|协助|满足|完成)|^(?:好的|当然|没问题)[，,！!]|(?:以下|下面|以上)是[^\n]{0,20}(?:正文|稿|改写|续写)|(?:修改|调整|润色|扩写)[^。]{0,20}告诉我|按照?提纲|字数[约：:]|作为一?[个名]? ?(?:ai|人工智能|语言模型)|^[^。]{0,40}请(?:稍后)?(?:重试|再试)[。！]?$|\b(?:sorry|apologi[sz]e|let me know|word count|as an ai|i (?:can't|cannot|am unable to) (?:help|write|assist|provide|comply))\b|^(?:sure|certainly)\b|^here(?: is|'s) (?:the|your) (?:article|draft|revis)
