money:
  tokens: "{count} tokens"
  myriad_tokens: "{count} × 10,000 tokens"
  no_cap: no cap
  spent:
    known: "{money} ({tokens})"
    partly: "over {money} ({tokens}, some at an unknown price)"
    unknown: "{tokens} (price unknown)"
