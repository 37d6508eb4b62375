doctor:
  comma: ", "
  subject:
    settings: Settings
    folder: Data folder
    database: Database
    queue: Queue
    model: Model
    embeddings: Embeddings
    platform: Platform
    feishu: Feishu
    wecom: WeCom app
    wecom_bot: WeCom AI bot
    address: Public address
  provider:
    deepseek: DeepSeek
    qwen: Qwen (Alibaba Cloud)
    doubao: Doubao (Volcengine)
    kimi: Kimi (Moonshot)
    glm: GLM (Zhipu)
    openai: OpenAI
    minimax: MiniMax
    gemini: Gemini (Google)
    claude: Claude (Anthropic)
    ollama: Ollama, on your own machine
    vllm: vLLM, on your own machine
    llama.cpp: llama.cpp, on your own machine
    generic: Another OpenAI-compatible endpoint
    rehearsal: "None yet: rehearse for free, with placeholder prose"
  summary:
    ok: "All is well."
    warning: "Nothing failed. Lines marked ! are worth a look."
    failed: "Failed checks: {count}. Follow the lines marked ✗, then run inkroom doctor again."
  eval: "To see which work each model is fit for, run inkroom eval. It quotes its price first."
  not_checked: "Not checked, because the settings must be fixed first."
  too_slow: "No result after {seconds} seconds. Check its address, the network and any proxy, then try again."
  crashed: "The check itself broke ({kind}). Look over its settings, and report this if they are right."
  no_platform: "None is connected, so Inkroom answers on its workbench only. To connect Feishu or WeCom, run inkroom setup."
  settings:
    environment: the environment
    read: "Read from {sources}."
    defaults: "Nothing is set, so the defaults hold."
    wrong: "{fault}"
    verbatim: "{fault}"
    ignored: "{warning}"
    exposed: "{path} holds secrets that other users of this machine can read. Run: chmod 600 {path}"
  folder:
    writable: "{path} can be written in."
    to_be_made: "{path} will be made at the first start."
    unwritable: "Cannot write in {path} ({reason}). Change its permissions, or set INKROOM_HOME to a folder that you can write in."
    nearly_full: "The disk that holds {path} has {free} MB left. Free some space."
  database:
    current: "{name} is writable and up to date."
    new: "{name} will be set up at the first start."
    old: "{name} is from an earlier release, and the next start upgrades it. Back it up first."
    too_new: "{name} was written by a newer Inkroom. Upgrade this installation."
    unreachable: "PostgreSQL does not answer. Start it, and check the host and port in INKROOM_DATABASE_URL."
    password: "PostgreSQL refuses the login. Check the user and password in INKROOM_DATABASE_URL, and that pg_hba.conf admits this machine."
    missing: "PostgreSQL has no such database or user. Create it (createdb NAME), or correct INKROOM_DATABASE_URL."
    forbidden: "This user may not write there. Make it the owner of the database and its tables, or give INKROOM_DATABASE_URL the owner's login."
    replica: "The database is read-only. Point INKROOM_DATABASE_URL at the primary server."
    damaged: "{path} is damaged, or is no database. Put a backup in its place, or move it aside to start empty."
    locked: "Another program keeps {path} locked. Close that program."
    unwritable: "Cannot write {path}. Make sure that its folder exists, and that this user may write both."
    shared: "Another program's tables or views depend on Inkroom's. Remove those first."
    full: "The database's disk is full. Free some space."
    bad_url: "Write INKROOM_DATABASE_URL as postgresql://HOST:5432/NAME, with the user and password before the host, or unset it to use SQLite."
  queue:
    embedded: "Inside the server. No Redis is needed."
    redis: "Redis answers and takes writes."
    no_workers: "INKROOM_WORKERS is 0 and there is no Redis, so nothing would write. Raise it, or set INKROOM_REDIS_URL and run inkroom worker."
    password: "Redis refuses the password. Correct it in INKROOM_REDIS_URL."
    refused: "Redis refuses to write. In INKROOM_REDIS_URL name the primary server, a database number that it has, and a user who may write."
    unreachable: "Redis does not answer. Start it and check INKROOM_REDIS_URL, or unset that to use the queue inside the server."
  model:
    prompt: "Reply with the word OK."
    rehearsal: "The rehearsal model: everything works, but the prose is a placeholder. To connect a real one, run inkroom setup."
    answers: "{name} at {host} answers. Window: {window:,} tokens."
    window_assumed: "{name} at {host} answers. It does not tell its window, so {window:,} tokens are assumed; INKROOM_MODEL__WINDOW changes that."
    embeds: "{name} at {host} answers."
    said: " It said: {said}"
    key: "{host} does not accept the key. Copy it again from the provider's console into {group}API_KEY. A key works only at its own provider and region."
    no_key: "{host} wants a key. Create one in the provider's console, and set {group}API_KEY."
    balance: "The account at {host} is out of money. Top it up in the provider's console."
    quota: "The free allowance for {name}, or a limit set on the account, is used up. Turn on paid use or raise the limit in the provider's console."
    period_limit: "The account at {host} has used its allowance for the day or the period. Wait until it resets, or raise it in the provider's console."
    web_page: "{host} sent a web page, not a model's answer. Check {group}BASE_URL, which usually ends in /v1, and that no gateway or firewall blocks this machine."
    busy: "{host} is overloaded, or the key is at its rate limit. Try again in a minute; if it lasts, raise the limit in the provider's console."
    deadline: "{host} did not answer in time. A local server may still be loading the model: try again. Otherwise check {group}BASE_URL and any proxy."
    overflow: "The window of {name} cannot hold one short sentence. Start the server with a window of 32,768 tokens."
    no_such_host: "There is no host called {host}. Check the spelling in {group}BASE_URL, and this machine's DNS and proxy."
    certificate: "No secure connection to {host}. If the server speaks plain HTTP, start {group}BASE_URL with http://. If its certificate is a private one, set SSL_CERT_FILE."
    not_started: "Nothing answers at {host}. Start the model server, or correct the port in {group}BASE_URL."
    unreachable: "Cannot reach {host}. Check {group}BASE_URL, the firewall and any proxy (HTTPS_PROXY)."
    down: "{host} has a fault of its own. Try again later, or look at its log or status page."
    near_names: "{host} has no model called {name}. Set {group}NAME to one that it lists. The nearest: {names}."
    not_open: "{host} lists {name} but does not serve this request with it. Activate it in the provider's console, or set {group}NAME to another."
    name: "{host} has no such model or path. Check {group}NAME, that the model is activated, and {group}BASE_URL, which usually ends in /v1."
    wrong_path: "The address has the wrong path. Set {group}BASE_URL to {url}"
    odd: "{host} gave no usable answer. Check that {name} is a model for this job, and that {group}BASE_URL is an OpenAI-compatible endpoint."
    window_too_small: "{name} answers, but a window of {window:,} tokens is too small for a chapter. {fix}"
    window_tight: "{name} answers, but a window of {window:,} tokens leaves little room for the story's memory. {fix}"
    window_overstated: "{name} answers, but its window is {served:,} tokens, not {window:,}. Set INKROOM_MODEL__WINDOW to {served}, or give the server a larger one."
    enlarge:
      ollama: "Restart Ollama with OLLAMA_CONTEXT_LENGTH=32768."
      setting: "Raise INKROOM_MODEL__WINDOW to the model's real window, best 32768 or more."
      server: "Start the server with a larger one (llama.cpp: -c 32768; vLLM: --max-model-len 32768), or choose another model."
  address:
    unset: "A webhook needs one, and none is set, so it cannot be tried. Set INKROOM_PUBLIC_URL to the address at which the internet reaches this server."
    has_route: "INKROOM_PUBLIC_URL is the site's address, not the callback's. Set it to {url}"
    private: "The platform cannot reach {url} from the internet. Give INKROOM_PUBLIC_URL a public address, or use a long connection, which needs none."
    reached: "It leads to a running Inkroom. In the platform's console, the callback address is {urls}"
    unwell: "Inkroom answers at {url}, and reports: {health}"
    astray: "The server runs, but {url}/healthz does not lead to it from here. Check the DNS record, the certificate, and that the proxy forwards to {host}:{port} without a redirect."
    idle: "No Inkroom answers at {url} yet. Forward it to {host}:{port}, start inkroom serve, and run inkroom doctor."
