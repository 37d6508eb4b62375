fix:
  address: Set INKROOM_FEISHU__BASE_URL to https://open.feishu.cn, or to https://open.larksuite.com for Lark.
  domain: >-
    The app was made on the other platform. Set INKROOM_FEISHU__BASE_URL to https://open.larksuite.com for a Lark app,
    or to https://open.feishu.cn for a Feishu app.
  credentials: >-
    Check INKROOM_FEISHU__APP_ID and INKROOM_FEISHU__APP_SECRET against Credentials in the developer console,
    that the app is enabled, and that INKROOM_FEISHU__BASE_URL is the platform (Feishu or Lark) on which the app was made.
  disabled: The app is disabled. Have an administrator enable it, and publish a version.
  quota: This month's API calls are used up. They return on the 1st; a paid edition has no such limit.
  allow_list: Add this server's address to the IP allow-list under Security Settings in the developer console.
  bot: Add the Bot capability in the developer console, and publish a new version.
  scope: >-
    Grant {scope} under Permissions in the developer console, and publish a new version.
    An external group also needs external sharing switched on.
  connections: The app has 50 long connections already. Stop the other programs that use this App ID.
  socket: >-
    Only a custom app may use the long connection. Check that it is one and is enabled,
    or set INKROOM_FEISHU__TRANSPORT to webhook.
check:
  subject:
    credentials: Feishu credentials
    domain: Feishu domain
    socket: Feishu long connection
    bot: Feishu bot
    scopes: Feishu scopes
    events: Feishu events and buttons
  coded: "Code {code}. {fix}"
  unreachable: "{address} gave no usable answer. Check this machine's network and proxy, and INKROOM_FEISHU__BASE_URL."
  busy: Feishu is busy. Run this again in a minute.
  unknown: "It could not be tried. Look up code {code} in Feishu's list of error codes."
  credentials: The App ID and App Secret are accepted.
  domain: "The app belongs to {address}."
  socket: Feishu offers a long connection.
  bot: "The bot is called {name}."
  unpublished: The bot is not in use yet. Create a version in the developer console, publish it, and have it approved.
  scopes: Every scope that Inkroom needs is granted.
  lacking: "Without {scope}, {loss}."
  grant: "Run `inkroom doctor --mend` to grant them by a scan. Or grant them at {link}, and publish a new version."
  loss:
    private: private messages do not arrive
    group: mentions in groups do not arrive
    send: the bot cannot reply
    download: manuscripts and quoted messages cannot be read
    upload: files cannot be sent
    chats: people have no names, nobody notices someone leaving, and groups are refused since any might be external
    unshare: someone who becomes a reader or is removed keeps their right to edit Feishu Docs
    purge: /purge cannot delete a book’s Feishu Docs
    docs: /doc gives a file instead of a Feishu Doc
  by_socket: choose the long connection while `inkroom serve` is running
  by_webhook: save https://YOUR-HOST/feishu
  events: >-
    These cannot be tried from here. If the bot's chat has no input box, open the event tab of Events & Callbacks, {how},
    and add im.message.receive_v1. If a button shows error 200340, do the same on the separate callback tab and add
    card.action.trigger. Then publish a new version.
