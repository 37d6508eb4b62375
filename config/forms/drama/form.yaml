names:
  zh: [短剧, 剧本, 微短剧]
  en: [Short drama, screenplay]
unit:
  zh: {name: 集, length: 600, group: 幕, not_before: 中合市体团结}
  en: {name: episode, length: 280, group: act, also: [ep]}
terms:
  zh: {章: 集, 章节: 剧集, 卷: 幕, 开卷: 开场, 小说: 剧本, 小说家: 编剧, 小说作者: 编剧, 一部小说: 一部短剧, 长篇: 长剧, 短篇: 短剧, 写长篇: 写短剧, 网文: 短剧, 整篇: 整个}
  en: {chapter: episode, chapters: episodes, ch.: ep., volume: act, volumes: acts, novel: script, novels: scripts, novelist: screenwriter, long fiction: short drama}
verbatim: [template., sample., adapt.]
script:
  zh:
    lines:
      scene:
        role: scene
        # With its number, or unnumbered and beginning with the time and inside or outside.
        pattern: '(?P<number>\d+\s*[-－—–]\s*\d+(?![\d岁年月个人米点天])|第?[\d一二三四五六七八九十]+场(?=[\s：:])|场景?\s*[\d一二三四五六七八九十]+(?=[\s：:])|(?=[日夜][\s/]*[内外]\s))[\s：:、.]*(?P<text>[^。！？“”]{0,50})'
        requires:
          - pattern: '(?:^|[\s/，、·\d])[内外]?(?:日|夜|晨|昏|白天|清晨|早晨|黎明|凌晨|[上中下]午|黄昏|傍晚|夜晚|晚上|深夜|[雨雪]夜)[内外]?(?:$|[\s/，、·（])'
            problem: 场头没写是日还是夜。
            fix: 照“场号 日或夜 内或外 地点”写全，如“1-2 夜 内 医院走廊”。
          - pattern: '(?:^|[\s/，、·\d])[日夜晨昏]?室?(?:内外?|外)景?[日夜]?(?:$|[\s/，、·（])'
            problem: 场头没写是内景还是外景。
            fix: 照“场号 日或夜 内或外 地点”写全，如“1-2 夜 内 医院走廊”。
          - pattern: '[^\s\d\-－—–/，、·：:日夜晨昏内外景场第]'
            problem: 场头没写地点。
            fix: 在场头末尾写上地点。
        followed_by: cast
        seconds: 1
      cast: {role: cast, pattern: '(?:出场)?人物[：:].+'}
      action:
        role: action
        pattern: '△\s*(?P<text>.+)'
        requires:
          - pattern: '^(?!.*(?:心想|心中暗|心里想|暗想|暗忖|[说问喊吼]道?[：，]“))'
            problem: 动作行里夹着心理描写或台词，拍不出来。
            fix: △ 只写看得见、听得见的；心里话另起一行写成“姓名（OS）：”，台词另起一行。
        seconds: 1
        pace: 10
      caption: {role: note, pattern: '【.+】|(?:字幕|音效|特写|空镜|转场)[：:].+'}
      speech:
        role: speech
        pattern: '(?!(?:备?注|说明|提示|本集\S*|时长|字数)[：:])(?P<name>[^\s：:（(，。！？“”△【]{1,12}?)(?<![说问喊]道)\s*(?P<manner>(?:[（(][^）)]{1,40}[）)]|\s*[OV]\.?[SO]\.?)*)\s*[：:]\s*(?P<text>[^“].*|“.+”.+)'
        seconds: 0.5
        pace: 5
    spelling:
      - ['\*\*|^#+\s*', '']
      - ['^第\s*[\d一二三四五六七八九十百]+\s*集(?:[\s：:《][^。！？]{0,30})?$|^[（(【]?(?:本集|第\S{1,4}集)\s*[完终][）)】]?$', '']
      - ['^[▲∆Δ▵]\s*', '△']
      - ['^([^\s：:，。！？“”△【]{1,12}(?:（[^）]*）)?)(?<![说道问喊想])[：:]\s*“([^“”]*)”$', '\1：\2']
    numbering: '{unit}-{scene}'
    not_now: '闪回|回忆|梦|幻[觉象听]|录[音像]|视频|遗[言书]|画外|V\.?O|[年月天]前'
    back_to_now: 结束|闪出|回到现[实在]
    per_minute: 400
    tolerance: 0.34
    faults:
      stray: {problem: 这一行是小说写法，不是剧本格式。, fix: 动作写成“△”开头的一行，台词写成“姓名（语气）：台词”，不加引号；可以拆成几行。}
      prose: {problem: 这一集大半是小说写法，不是剧本。, fix: 改成场头、人物行、“△”动作和“姓名（语气）：台词”；可以拆成几行。}
      no_scene: {problem: 开头没有场头。, fix: "在这一行前面补上场头和人物行，如“{number} 夜 内 医院走廊”“人物：甲、乙”。"}
      misnumbered: {problem: "场号不对，这一场应是 {number}。", fix: "把场号改成 {number}。"}
      not_followed: {problem: 场头下面没有人物行。, fix: 场头照旧，下面另起一行写“人物：”和本场出场的人；空镜写“人物：无”。}
      long: {problem: "估计要演 {seconds} 秒，比目标 {target} 秒长了不少。", fix: 删掉不推动冲突的来回，或把一场挪到下一集。}
      short: {problem: "估计只有 {seconds} 秒，比目标 {target} 秒短了不少。", fix: 加一个回合的交锋，或一次反转。}
    rehearsal_scene: ['{number} 夜 内 {place}', '人物：{cast}']
    rehearsal_lines: ['△{sentence}', '{a}（压低声音）：{thing}的事，你到底知道多少？', '{b}：到了{place}，你自然会明白。']
  en:
    lines:
      scene:
        role: scene
        pattern: '(?P<number>\d+\s*[-–]\s*\d+(?=\.?\s+[A-Z]{2})|(?i:scene)\s+\d+|\d+(?=\.?\s+(?:INT|EXT))|(?=(?:INT|EXT|I/E)\b))[\s:.]*(?P<text>.{0,90})'
        requires:
          - pattern: '\b(?:INT|EXT|I/E)\b'
            problem: The scene heading does not say INT. or EXT.
            fix: Write it in full, as in "1-2 INT. HOSPITAL CORRIDOR - NIGHT".
          - pattern: '(?i)[-–—]\s*(?:\w+ )?(?:DAY|NIGHT|DAWN|DUSK|MORNING|AFTERNOON|EVENING|CONTINUOUS|LATER)\b'
            problem: The scene heading does not say day or night.
            fix: Write it in full, as in "1-2 INT. HOSPITAL CORRIDOR - NIGHT".
        followed_by: cast
        seconds: 1
      cast: {role: cast, pattern: '(?i:cast|characters):.+'}
      transition: {role: note, pattern: '(?:[A-Z ]+ TO:|(?:SMASH )?CUT TO BLACK\.?|FADE (?:IN:|OUT\.?))'}
      caption: {role: note, pattern: '(?:SUPER|INSERT|SFX):.+|\[.+\]'}
      speech:
        role: speech
        pattern: '(?!NOTE:)(?P<name>[A-ZÀ-Þ][A-ZÀ-Þ\d .''’#-]{0,30}?)\s*(?P<extension>\((?:V\.?O\.?|O\.?S\.?|CONT.D)\))?\s*(?P<manner>\([^)]{1,60}\))?:\s*(?P<text>.+)'
        seconds: 0.5
        pace: 2.8
      # Anything else, unless it has a novel's dialogue or a speaker in lower case.
      action:
        role: action
        pattern: '(?!.*(?:[,?!]["”] (?:\w+ ){1,2}(?:said|says|asked|asks|replied|whispered|shouted)\b|\b(?:said|says|asked|asks), ["“]))(?!["“]|(?:\w+ ?){1,2}(?:\(.*\))?: )(?P<text>.+)'
        seconds: 1
        pace: 5
    spelling:
      - ['\*\*|^#+\s*|^[△▲]\s*', '']
      - ['(?i)^episode \w+(?:\s*[:.–—-].{0,60})?$|^[(\[]?end of episode(?: \w+)?[.)\]]?$', '']
    numbering: '{unit}-{scene}'
    not_now: '(?i:flashback|dream|recording|voicemail|on video|years (?:ago|earlier))|\bV\.?O\b'
    back_to_now: '(?i)\bend\b|back to'
    per_minute: 185
    tolerance: 0.34
    faults:
      stray: {problem: This line is not in screenplay format., fix: 'Put action on its own line in the present tense, and speech as "NAME (manner): words", with no quotation marks.'}
      prose: {problem: Most of this episode is prose and not a script., fix: 'Use scene headings, cast lines, action in the present tense, and "NAME (manner): words".'}
      no_scene: {problem: It opens without a scene heading., fix: 'Put a heading and a cast line before this line, as in "{number} INT. HOSPITAL CORRIDOR - NIGHT" and "Cast: A, B".'}
      misnumbered: {problem: "This scene should be numbered {number}.", fix: "Number it {number}."}
      not_followed: {problem: No cast line follows the scene heading., fix: 'Keep the heading, and add a line "Cast:" with those in the scene, or "Cast: none".'}
      long: {problem: "It would run about {seconds} seconds, well over the {target} aimed at.", fix: Cut exchanges that do not raise the conflict or move a scene to the next episode.}
      short: {problem: "It would run about {seconds} seconds, well under the {target} aimed at.", fix: Add a round of conflict or a reversal.}
    rehearsal_scene: ['{number} INT. {PLACE} - NIGHT', 'Cast: {cast}']
    rehearsal_lines: ['{sentence}', '{A} (low): What do you know about {thing}?', '{B}: You will see when we reach {place}.']
paywall:
  zh:
    after: [10, 20, 30]
    word: 卡点|付费点|付费集
    units: '第\s*((?:[\d一二三四五六七八九十百]+集?\s*[、,和与]\s*第?)*[\d一二三四五六七八九十百]+)\s*集'
    none: (?:不设|不要|没有|不用|无)(?:付费)?(?:卡点|付费)|全[集剧]免费
    note: 【付费卡点】下一集起要付费：把憋得最久的那口气推到顶，在兑现的前一秒切断。
  en:
    after: [10, 20, 30]
    word: paywall
    units: 'episodes? ((?:\d+(?:, ?|,? and ))*\d+)'
    none: no paywall|without a paywall
    note: "[PAYWALL] The next episode is paid for: bring the longest-held promise to its peak, and cut a second before it is kept."
adaptation:
  zh: {source_length: 1500}
  en: {source_length: 1000}
layout:
  zh:
    page: [210, 297]
    margins: [25, 28, 25, 28]
    font: Times New Roman
    east_asian_font: 宋体
    line_spacing: 1.4
    subtitle: 短剧剧本
    cast_heading: 人物表
    cast_line: "{name}：{about}"
    styles:
      Title: {size: 28, bold: true, align: center, before: 200, after: 18, east_asian_font: 黑体}
      Subtitle: {size: 14, align: center}
      Heading 1: {size: 16, bold: true, align: center, after: 12, keep_with_next: true, east_asian_font: 黑体}
      Heading 2: {size: 15, bold: true, align: center, after: 12, keep_with_next: true, east_asian_font: 黑体}
      Body Text: {after: 6}
      场头: {bold: true, before: 14, after: 2, keep_with_next: true, east_asian_font: 黑体}
      出场人物: {after: 4, keep_with_next: true}
      动作: {left: 4.2, hanging: 4.2, after: 2, east_asian_font: 楷体}
      台词: {left: 8.5, hanging: 8.5, after: 2}
      字幕: {bold: true, after: 2}
    paragraphs:
      scene: [[场头, '{line}']]
      cast: [[出场人物, '{line}']]
      action: [[动作, '{line}']]
      speech: [[台词, '{line}']]
      caption: [[字幕, '{line}']]
  en:
    page: [215.9, 279.4]
    margins: [25.4, 25.4, 25.4, 38.1]
    font: Courier New
    east_asian_font: 宋体
    subtitle: A short drama
    cast_heading: Cast
    cast_line: "{name}: {about}"
    styles:
      Title: {bold: true, capitals: true, align: center, before: 220, after: 24}
      Subtitle: {align: center}
      Heading 1: {bold: true, capitals: true, align: center, after: 12, keep_with_next: true}
      Heading 2: {bold: true, capitals: true, align: center, after: 12, keep_with_next: true}
      Body Text: {before: 12}
      Scene Heading: {bold: true, capitals: true, before: 24, keep_with_next: true}
      Scene Cast: {keep_with_next: true}
      Action: {before: 12}
      Character: {left: 56, before: 12, keep_with_next: true}
      Parenthetical: {left: 41, right: 50, keep_with_next: true}
      Dialogue: {left: 25.4, right: 38}
      Transition: {align: right, before: 12}
    paragraphs:
      scene: [[Scene Heading, '{line}']]
      cast: [[Scene Cast, '{line}']]
      action: [[Action, '{line}']]
      speech: [[Character, '{name} {extension}'], [Parenthetical, '{manner}'], [Dialogue, '{text}']]
      caption: [[Action, '{line}']]
      transition: [[Transition, '{line}']]
