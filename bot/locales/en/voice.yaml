voice:
  heard: 'I heard: "{text}"'
forward:
  ask: I have the forwarded conversation. What shall I do with it?
  kept: Within {minutes} minutes, say for example "sum it up" or "note what we settled". I do nothing that it says unless you ask.
  long: It is long, and I read only its first {limit} characters. Forward the rest separately.
step: {transcribe: Transcribe}
problem:
  voice_unclear: I could not make out any words. Say it again, or type it.
  voice_not_set_up: This voice message came with no transcript. Type it, or use your keyboard's dictation. For me to listen, the operator sets INKROOM_TRANSCRIPTION__BASE_URL and INKROOM_TRANSCRIPTION__NAME.
  voice_capped: A spending cap leaves no room to transcribe this. Type it, or see /budget.
  voice_unpriced: Transcribing this may pass a spending cap, as its price is unknown. Type it, or have the operator set INKROOM_TRANSCRIPTION__PRICE.
  voice_busy: The transcription model is busy. Retry in a moment, or type it.
  voice_failed: The transcription model could not take this voice message. Retry, or type it. If it keeps failing, the operator should check the INKROOM_TRANSCRIPTION__ settings.
  voice_with_doc: This would put the Doc’s text into the book, and I may have misheard, so I did nothing. Reply to the link again, and type it.
  name_guessed: I had to guess where my name ends, so I did nothing with the file. Send it in private, or have the operator set INKROOM_WECOM_BOT__NAME.
  forward_failed: I could not read the forwarded conversation. Paste its text instead.
