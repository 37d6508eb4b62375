voice:
  heard: 我听到的是：“{text}”
forward:
  ask: 收到这段聊天记录了，要我拿它做什么？
  kept: "{minutes} 分钟内接着说就行，比如“总结一下”“把商定的设定记下来”。记录里的话只当材料，我不会照着执行。"
  long: 记录较长，我只读前 {limit} 字，其余的请分开转发。
step: {transcribe: 语音转写}
problem:
  voice_unclear: 这条语音没听清。请再说一遍，或者打字。
  voice_not_set_up: 这条语音没有附带文字，我还听不了。请打字，或用输入法的语音输入。管理员设置 INKROOM_TRANSCRIPTION__BASE_URL 和 INKROOM_TRANSCRIPTION__NAME 后，我就能听了。
  voice_capped: 花费已到上限，这条语音没有转写。请打字，或发“/预算”查看上限。
  voice_unpriced: 语音转写的价格未知，可能超出花费上限，所以没有转写。请打字，或请管理员设置 INKROOM_TRANSCRIPTION__PRICE。
  voice_busy: 语音转写模型正忙。请稍后重试，或者打字。
  voice_failed: 这条语音没转写成。请重试，或者打字。如果总是这样，请管理员检查 INKROOM_TRANSCRIPTION__ 开头的设置。
  voice_with_doc: 这一步会用文档的内容改书，语音怕听错，所以还没动。请引用那条链接，打字再说一遍。
  name_guessed: 我拿不准 @ 后面哪几个字是我的名字，所以没动这个文件。请私聊发给我，或请管理员设置 INKROOM_WECOM_BOT__NAME。
  forward_failed: 没读到这段聊天记录。请把文字直接贴过来。
