scan:
  description: Writes books with the people in a chat
  how:
    feishu: Scan this with Feishu or Lark, and confirm. That creates the app, with its scopes and events.
    wecom_bot: Scan this with WeCom, and confirm. That creates the AI bot. Show the code to nobody else.
    mend: Scan this with Feishu or Lark as the app's owner, and confirm. That adds what the app lacks.
  narrow: "This window is too narrow for the code. Widen it to {columns} columns, or make the type smaller."
  link: "Or open this link:\n{link}"
  waiting: "Waiting for up to {minutes} min. Ctrl-C leaves."
  created: The bot is created, and its credentials are saved.
  greeting: Hello, this is Inkroom. Once the server is running, tell me an idea for a book, or send /help.
  greeted: It has sent you a message. Answer it in that chat.
  not_greeted: Find the bot in your chat app, and send /help. If it is not there, an administrator may have to approve it first.
  not_admitted: "Only listed people may use the bot. If it turns you away, it gives the id to add to {name}."
  failed:
    denied: It was declined on the phone, so nothing has changed. Scan again, or enter the credentials by hand with inkroom setup.
    expired: The code has expired, so nothing has changed. Get a new one, and scan that.
    cancelled: The scan was cancelled.
    unreachable: The platform gave no usable answer. Check this machine's network and proxy, and try again.
    unsupported: The platform does not offer this scan. Create the bot in its console, and enter the credentials with inkroom setup.
    refused: "The platform refused the scan ({code}). Try again, or enter the credentials by hand with inkroom setup."
    connected: This platform is connected already. To replace its bot, run inkroom setup.
  mend:
    nothing: No Feishu scope is missing, so there is nothing to scan.
    unknown: The app's scopes could not be read. Fix what fails below first.
    other_app: "The scan was for another app, so the settings are as they were. Scan as the owner of {app}."
    new_secret: Feishu gave a new App Secret, which is saved in inkroom.toml. Remove any older one from the environment and .env, and restart the server.
    done: Confirmed. If a scope is still missing below, an administrator may have to approve it.
