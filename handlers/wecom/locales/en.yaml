title: "{title}"
choose: What next?
selection: Apply to
command: "▸ {label}: {command}"
example: "▸ {label}: e.g. {command}"
full_text: (The full text is in the file.)
untitled_file: text
greeting: I am Inkroom. I write long fiction with you, and remember all of it. Say hello to begin.
tapped: "Tapped: {label}"
received: Got it
again: Tap again
not_stored: I am stopping, and could not save what was just sent here. If it has no reply once I am back, please send it again.
stream: {elapsed: "{minutes}:{seconds:02} so far", goes_on: Still going. What follows will come in new messages., below: The reply is below.}
verbatim: "{text}"
refused: WeCom refused the call (error {code}). {step}
no_token: No access token. {refusal} Then restart Inkroom; left alone, it asks again once an hour.
fix:
  not_wecom: The answer did not come from WeCom's API. Check INKROOM_WECOM__BASE_URL and any proxy behind it.
  secret: Check INKROOM_WECOM__SECRET against the app's page in the admin console, and that the app is switched on. WeCom bans an address that keeps trying a wrong one.
  corp_id: Check INKROOM_WECOM__CORP_ID against My Company in the admin console.
  agent_id: Check that INKROOM_WECOM__AGENT_ID and INKROOM_WECOM__SECRET belong to the same app.
  token_lost: The access token was lost on the way. Check INKROOM_WECOM__BASE_URL and any proxy behind it.
  callback: Save Inkroom's /wecom address on the app's Receive Messages page.
  not_self_built: The app may not make this call. Use the Secret of a self-built app in INKROOM_WECOM__SECRET.
  disabled: The app is disabled. Switch it on in the admin console.
  trusted_ip: Add {ip} to the app's trusted IPs (企业可信IP) in the admin console, and allow a minute. That list opens once Inkroom's /wecom address is saved on the Receive Messages page, with `inkroom serve` running.
  own_ip: this server's public IP address
  visible_range: Nobody can see the app. Add the writers to its visible range (可见范围) in the admin console.
  bot_secret: Copy INKROOM_WECOM_BOT__ID and INKROOM_WECOM_BOT__SECRET again from the bot's page, and check that its API mode is saved as a long connection.
  api_unreachable: WeCom's API did not answer. Check the network, any proxy, and INKROOM_WECOM__BASE_URL if it is set.
  socket_unreachable: WeCom's long connection did not answer. Check that the network lets WebSockets out, and INKROOM_WECOM_BOT__URL if it is set.
  wait: This should pass by itself, within an hour at most.
  unknown: Look the code up in WeCom's list of error codes.
check:
  secret: WeCom credentials
  app: WeCom app
  bot: WeCom AI bot
  secret_ok: The company ID and the Secret are right.
  app_ok: “{name}” is on, and this server's IP address is trusted. To try the callback address, send the app /help.
  bot_ok: The Bot ID and the Secret are right, and the long connection opens.
  bot_in_use: Not tried, since a second connection would evict the running server. Its /healthz says whether it is connected.
