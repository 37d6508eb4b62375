json_only: 只输出一个 JSON 对象，不要附加任何文字。
again:
  malformed: |-
    你上一次的回答无法使用，问题如下：
    {problems}
    请按要求的格式重新完整作答。只输出一个 JSON 对象，不要附加任何文字。
  cut_off: 你上一次的回答太长，没写完就被截断了。请把篇幅压到一半左右重新作答：句子写短，不要重复，只留最要紧的条目。只输出一个完整的 JSON 对象，不要附加任何文字。
problem:
  no_json: 回答里没有 JSON 对象。
  copied: 字段 {field} 照抄了示例里的说明，应当填入实际内容。
  unfinished: JSON 没有写完。
  schema: 你照抄了格式说明，应当按格式填入实际内容。
  no_fields: 要求的字段一个也没有：{fields}。
  field: 字段 {field} 有误：{complaint}
tools:
  unknown: 没有执行：没有这个工具。可用的工具有：{names}。
  bad_arguments: 没有执行：参数必须是一个 JSON 对象。
  repeated: 没有执行：同样的调用上面已经做过，请直接用那次的结果。
  cut_off: 没有执行：你的回答太长，被截断了。请把参数写短些再调用。
  empty: （工具没有返回内容。）
  result_cut: ［篇幅有限，到此截断，后面的内容你没有看到。］
  answer_cut_off: 你上一次的回答太长，没写完就被截断了。请把篇幅压到一半左右。
  answer_now: 这是最后一轮，之后不会再有工具结果。不要再查了，就用已有的材料收尾：直接作答，或者调用能把事情办完的工具。没来得及核实的，请如实说明。
