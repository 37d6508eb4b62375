# Labels and values that tell nothing of a story, so that a reader is shown them though the chapter has other words.
zh: >-
  修为|境界|修为境界|等级|级别|段位|生死|伤势|伤情|所在|位置|所在地|下落|行踪|去向|年龄|年纪|职位|职务|官职|职业|寿元|寿命|
  灵石|银子|银两|铜钱|钱|现金|积分|声望|所求|目标|打算|身份|来历|出身|关系|外貌|相貌|衣着|性格|习惯|能力|功法|兵器|住处|状态|
  用途|规矩|死亡|已死|身亡|了结
en: >-
  cultivation|realm|level|rank|life|wound|wounds|injury|injuries|location|whereabouts|place|age|post|position|role|job|
  lifespan|silver|money|cash|points|reputation|want|wants|goal|identity|origin|relationship|looks|appearance|clothes|
  temper|habit|ability|weapon|home|state|use|rule|dead|done
