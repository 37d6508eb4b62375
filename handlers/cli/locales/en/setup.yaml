setup:
  colon: ": "
  which_language: "语言 / Language"
  number: "Number"
  not_a_choice: "Type a number from 1 to {count}."
  yes_or_no: "Type y or n."
  or_clear: "{value}; type {clear} to clear"
  welcome: "Two things to set up: a model and a chat platform. Each is tested, then saved in {path}\nEnter takes the value in brackets. Secrets do not show as you paste them. Ctrl-C leaves at any point."
  broken_lines: "Lines of that file that cannot be read are turned into comments: {numbers}."
  which_model: "Which model writes the books?"
  key_optional: "If this server wants no key, just press Enter."
  models_listed: "It offers these models. Type a number or a name."
  some_models_listed: "It offers {count} models, and these are the first. Type a number, or the name of any."
  which_platform: "Where will people talk to the bot? With no bot yet, the quickest is a scan: 8 or 9."
  platform:
    feishu: Feishu, by long connection (needs no public address)
    feishu-webhook: Feishu, by webhook
    lark: Lark, by long connection (needs no public address)
    lark-webhook: Lark, by webhook
    wecom-bot: WeCom AI bot (needs no public address; works in groups)
    wecom-app: WeCom app (needs a public address and a fixed IP)
    none: "None for now: the workbench is always there"
    feishu-scan: Scan a code with Feishu or Lark, which creates the app
    wecom-scan: Scan a code with WeCom, which creates the AI bot
  where:
    feishu: "At {console} create a custom app and add the Bot capability. Its ID and secret are under Credentials & Basic Info."
    wecom_bot: "In WeCom, create an AI bot (智能机器人) in API mode, and choose the long connection. That page shows its ID and secret."
    wecom: "In WeCom's admin console, create an app under App Management. The company ID is under My Company, and the rest on the app's page."
  ask:
    model__base_url: Address of the API
    model__api_key: API key
    model__name: Model name, as the provider spells it
    model__window: Context window, in tokens
    feishu__app_id: App ID
    feishu__app_secret: App Secret
    feishu__verification_token: Verification Token (under Events & Callbacks, Encryption)
    feishu__encrypt_key: Encrypt Key (left empty, one is generated)
    feishu__base_url: The platform's address (change it only for a proxy or a private deployment)
    wecom_bot__id: Bot ID
    wecom_bot__secret: Secret
    wecom_bot__url: WeCom's address (change it only for a private deployment)
    wecom__corp_id: Company ID
    wecom__agent_id: AgentId
    wecom__secret: Secret
    wecom__token: Token for receiving messages (left empty, one is generated)
    wecom__aes_key: EncodingAESKey (left empty, one is generated)
    wecom__base_url: WeCom's address (change it only for a proxy or a private deployment)
    public_url: This server's public address, such as https://bot.example.com
  wrong:
    empty: "This one is needed."
    masked: "That is the console's masked form. Use its copy button, or create a new one."
    stray: "That has a space or a stray character in it. Paste the value alone."
    address: "That is not a web address. Write it as https://host/path."
    wecom_bot__url: "That address must start with wss://."
    model__window: "Give a whole number, 2048 or more."
    wecom__agent_id: "The AgentId is a number, such as 1000002."
    wecom__aes_key: "An EncodingAESKey is exactly 43 letters and digits."
  got: "  Got {value} ({count} characters)."
  generated: "  Generated. It is shown at the end, to paste into the console."
  testing: "Testing…"
  console_later: "The credentials are right. If what is left is done in the console, as with any new app, keep the answers: its steps come next."
  what_now: "That did not pass. What now?"
  then:
    again: Try again (Enter keeps each answer)
    keep: Keep these answers, and fix the rest later
    skip: Skip, and leave this as it was
  saved: "Saved."
  overridden: "! {name} is also set in {place}, which overrides this file. Remove it there, or your answer has no effect."
  disconnect: "{platform} is set up already. Remove its settings? (y/n)"
  replace: "A bot is set up there already. A new one does not have its chats. Replace it? (y/n)"
  left: "Stopped. What was saved is kept. Run inkroom setup again to go on."
  cannot_save: "Cannot save the settings. {fault}"
  done: "The settings are in {path}, which only you can read. Next:"
  still_wrong: "✗ First fix this, or the server will not start: {fault}"
  your_address: "https://YOUR-HOST"
  as_given: "(the one in your settings)"
  go_on: "Go on? (y/n)"
  next:
    eval: "See which work the model is fit for. It quotes its price first:\n{inkroom} eval"
    start: "Start the bot, and leave it running:\n{inkroom} serve"
    restart: "A server is running with the old settings. Stop it, and start it again:\n{inkroom} serve"
    picked_up: "The running server connects to it in a moment, with no restart."
    page: "Open the workbench at the address that it prints, and send /help."
    feishu_scopes: "In the developer console, under Permissions, import the scopes that the guide lists."
    feishu_key: "Under Events & Callbacks, Encryption, set the Encrypt Key to:\n{encrypt_key}"
    by_socket: "choose the long connection"
    by_webhook: "save the address {url}"
    feishu_events: "On the event tab, {how} and add im.message.receive_v1 and the guide's other events."
    feishu_callbacks: "On the callback tab, {how} too, and add card.action.trigger. Without it, buttons fail with 200340."
    feishu_publish: "Create a version and publish it. Then find the bot in a chat, and send /help."
    wecom_bot: "Save the bot in WeCom, with the writers in its visible range. Then open its chat, and send /help."
    wecom_callback: "On the app's page, under Receive Messages, set API receiving and save:\nURL             {url}\nToken           {token}\nEncodingAESKey  {aes_key}"
    wecom_ip: "Add this server's outgoing IP address to the app's trusted IPs (企业可信IP). Without it, replies fail with 60020."
    wecom_hello: "Put the writers in the app's visible range. Then open it in WeCom, and send /help."
    guide: "The guide has each step in full: {guide}"
    doctor: "If anything does not work:\n{inkroom} doctor"
  guide:
    feishu: docs/feishu.md
    wecom: docs/wecom.md
    wecom_bot: docs/wecom.md
    feishu-scan: docs/feishu.md
    wecom-scan: docs/wecom.md
