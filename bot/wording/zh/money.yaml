money:
  tokens: "{count} token"
  myriad_tokens: "{count}万 token"
  no_cap: 不限
  spent:
    known: "{money}（{tokens}）"
    partly: "{money} 以上（{tokens}，部分价格未知）"
    unknown: "{tokens}（价格未知）"
