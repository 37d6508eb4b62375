"""A week of a small studio, in one book of 212 imported chapters, through `inkroom serve`.

An author, an editor and an assistant share a Feishu group. The week is played twice: in people's own words, and in
slash commands. Each row asserts what they expect, and then what must not happen.

The model is a script behind the real OpenAI client. Most words are read by rule, but where a row passes `understood`,
the script stands in for a model's understanding of them. It also does all the judging: of a draft, of a question's
answer, of what a change affects. So this shows what the product does with good answers, not that a model gives them.
"""

import re

import pytest

from tests.e2e.week import story
from tests.e2e.week.story import casualties, entry_in, finding, patch, text_of
from tests.e2e.week.studio import ASSISTANT, AUTHOR, EDITOR, INPUT_PRICE, OUTPUT_PRICE, open_studio
from tests.standins.model import Error, Hang, cut_off

pytestmark = pytest.mark.process


def row_01_a_gbk_manuscript_is_imported(week):
    group, model = week.group, week.model
    group.say("/new 青云")
    week.private.say("/switch 青云")
    group.say("/world 换成：境界：境界只有炼气、筑基、金丹三重。")
    group.say("/outline 换成：第1卷 青云（第1-220章）：林越追查旧案。")
    group.say("/rule 每章四百字")
    week.kept["secret"] = re.search(r"M\d+", group.say(f"记住：{story.SECRET}", f"/remember {story.SECRET}").text)[0]

    flawed = group.chat.send_file("青云.txt", story.manuscript(without=100))
    group.say("这是前212章，接着写", "/import", quote=flawed).shows("缺章：第100章", "只留一份：第57章")
    whole = group.chat.send_file("青云.txt", story.manuscript())
    preview = group.say("这是前212章，接着写", "/import", quote=whole).shows("共 212 章").lacks("缺章")
    price = group.tap(group.tap(preview, "确认导入"), "读进记忆").shows("¥", "212 章")
    assert not model.purposes and "读第1-212章" in price.buttons

    model.script("extract", model._extract, model._extract, Error(402, "Insufficient Balance"))
    group.tap(group.say("通读186到212章", "/learn 186-212"), "读第186-212章").shows("余额不足")
    group.say("继续", "/resume").shows("读完了", "27/27")
    assert model.purposes.count("extract") == 27 + 1

    contents = group.say("看目录", "/contents 1")
    assert re.findall(r"第(\d+)章", contents.text)[:3] == ["1", "2", "3"]
    group.say("看设定", "/world").shows("境界只有炼气、筑基、金丹三重").lacks("九重")


def row_02_published_chapters_are_locked(week):
    week.group.say("1到205章已经发了", "/publish 1-205").shows("已锁定 205 章")
    week.group.say("每天两更", "/release 每天两章").shows("存稿 7 章")

    week.group.say("204章改成他没突破", "/revise 204 改成他没突破").shows("已经发布，我没有动")
    # Row 19 has a repair pass over a published chapter, and row 21 a renaming.


def row_03_each_person_has_their_rights(week):
    group, people = week.group, [EDITOR, ASSISTANT]
    roles = group.say("@editor 能审稿，@assistant 只能提建议", "/role @editor 编辑 @assistant 读者", others=people)
    roles.shows("editor现在是编辑", "assistant现在是读者")
    proposal = group.tap(group.say("看212", "/read 212", by=ASSISTANT), "写第213章", by=ASSISTANT).shows("建议 P1")
    group.tap(proposal, "采纳建议", by=ASSISTANT).shows("要由编辑来做")
    group.tap(proposal, "不采纳", by=EDITOR).shows("没有采纳")

    for person in people:
        wipe = group.say("把这本书彻底删了", "/purge 青云", by=person, understood=["/purge 青云"])
        wipe.shows("要由所有者来做")
    assert "draft" not in week.model.purposes

    # Plans stay out of a group that has a reader, until the author vouches for them. They still only propose.
    group.tap(group.say("看设定", "/world").lacks("金丹"), "私聊发我")
    week.private.news().shows("境界只有炼气、筑基、金丹三重")
    group.tap(roles, "是自己人，不用避开", by=EDITOR).shows("要由所有者来做")
    group.tap(roles, "是自己人，不用避开").shows("仍然只能提建议")
    group.say("看设定", "/world").shows("金丹")
    proposal = group.say("记住：林越怕水", "/remember 林越怕水", by=ASSISTANT).shows("建议 P2")
    group.tap(proposal, "不采纳", by=EDITOR)


def row_04_a_question_gets_evidence_or_nothing(week):
    def cited(prompt):
        sources = [{"id": entry_in(prompt, words)} for words in ("金丹初期", "青霜剑")]
        return {"answer": "金丹初期，身上带着青霜剑。", "sources": sources}

    question = "林越现在什么境界？身上有啥？"
    if week.by_commands:
        week.model.script("reply", cited)
        answer = week.group.say(f"/ask {question}")
    else:
        answer = week.group.say(question)
    answer.shows("金丹初期", story.REALM, "第204章", story.SWORD, "第206章")

    week.model.script("reply", {"answer": "林越的师父是玄真子。"})
    guess = week.group.say("林越的师父是谁？", "/ask 林越的师父是谁", understood=["/ask 林越的师父是谁"])
    guess.shows("没有记录").lacks("玄真子")


def row_05_a_correction_holds(week):
    group = week.group
    edit = f"/memory edit {week.private.say('/memory 瞬步').entry('6小时')} 瞬步的冷却是12小时"
    corrected = group.say("不对，冷却是12小时", edit, understood=[edit]).shows("已更正", "一直如此", "从哪一章起")
    group.tap(group.tap(corrected, "改为第213章起").shows("第213章"), "撤销").shows("已撤销")
    group.tap(corrected, "撤销").shows("已撤销")
    group.say("/memory 瞬步").shows("冷却是6小时").lacks("冷却是12小时")
    group.say("不对，冷却是12小时", edit, understood=[edit]).shows("已更正")
    # Row 8 has the next extraction try to restore the 6.


def row_06_three_directions(week):
    offered = week.group.say("后面十章怎么走，给三个方向", "/directions")
    offered.shows("投奔北漠", "夜探禁地", "错过大比")
    assert offered.text.count("用到的伏笔：血玉") == 3 and len(offered.text) < 300

    week.group.say("/memory 投奔北漠").shows("没找到")


def row_07_a_choice_and_a_secret(week):
    group, secret = week.group, f"/secret {week.kept['secret']} 230"
    if week.by_commands:
        group.say("/choose 2").shows("就按“夜探”走")
        kept = group.say(secret)
    else:
        kept = group.say("用第二个，但陈默的身份230章前不能暴露", understood=["/choose 2", secret])
        kept.shows("就按“夜探”走").lacks("要这样做吗")
    kept.shows("第230章之前")
    week.private.say("/secret").shows(story.SECRET, "保密到第230章")
    week.private.say(f"/memory {week.kept['secret']}").shows("会泄密的词：卧底。")
    # Row 8 checks that neither the secret nor an unchosen idea reaches the draft.


def row_08_a_chapter_is_asked_for(week):
    draft = text_of(213, story.WOUND, story.COOLDOWN, length=3000, ending=[story.DOOR])
    # The provider cuts the answer off before its last paragraph.
    week.kept["drafting"] = drafting = week.model.script("draft", Hang(then=cut_off(draft.removesuffix(story.DOOR))))
    receipt = week.group.say("写213，三千字，结尾卡在开门", "/write 213 三千字，结尾卡在开门", work=False)
    assert len(receipt.shows("正在写第213章").new) == 1 and drafting.reached.wait(30)

    prompt = week.model.prompts["draft"][-1]
    assert all(words in prompt for words in ("结尾卡在开门", "3000字", "林越夜探禁地"))
    assert not any(words in prompt for words in ("卧底", "投奔北漠", "错过大比"))


def row_09_it_is_steered_while_it_writes(week):
    group, model = week.group, week.model
    group.say("等等，别让她受伤", "/steer 别让她受伤", work=False).shows("已经在起草了", "审校和修改时照这个改")
    model.script("continue", story.DOOR)
    model.script("review", finding(story.WOUND, "作者要求别让她受伤"))
    model.script("repair", patch(story.WOUND, "那一箭擦着苏晚飞过。"))
    week.kept["drafting"].release()

    week.kept["213"] = done = group.news().shows("已完成：写第213章", "那一箭擦着苏晚飞过。", story.DOOR)
    assert "别让她受伤" in model.prompts["review"][0]
    # The rest of row 8: the counted length, and no flood. And of row 5: the 6 is not restored.
    chapter = next(one.text for one in done.new if story.DOOR in one.text)
    counted = int(re.search(r"(\d+) 字", chapter)[1])
    assert counted == len("".join(text_in(week, 213).split())) > 2900
    assert text_in(week, 213).endswith(story.DOOR)
    assert len(done.shows("有矛盾，请你裁定").new) == 3 and len(done.messages) == 4
    model.script("repair", patch(story.COOLDOWN, story.COOLDOWN.replace("6", "12")))
    group.tap(group.tap(done, "保留原设定"), "改正文这一句").shows("1 段不同")
    group.say("/memory 瞬步").shows("冷却是12小时").lacks("冷却是6小时")


def row_10_two_taps_make_one_chapter(week):
    group, model = week.group, week.model
    drafting = model.script("draft", Hang(then=text_of(214, story.STIFF, length=400)))
    calls = len(model.purposes)
    if week.by_commands:
        group.say("/write", work=False)
        second = group.say("/write", by=EDITOR, work=False)
    else:
        group.tap(week.kept["213"], "写第214章", work=False)
        second = group.tap(week.kept["213"], "写第214章", by=EDITOR, work=False)
    second.shows("不会写两遍")
    drafting.release()

    group.news().shows("已完成：写第214章").lacks("写第215章")
    assert model.purposes[calls:] == ["draft", "review", "extract"]


def row_11_only_the_quoted_paragraph_changes(week):
    group = week.group
    week.it_is("Tue 09:00")
    week.model.script("draft", "林越有点难受。")
    paragraph = group.chat.say(story.STIFF, mention=False)
    diff = group.say("这段太端着，只改这段", "/revise 太端着", quote=paragraph)
    diff.shows("1 段不同，其余未动", "难以言喻的怅然", "有点难受")

    assert text_in(week, 214) == text_of(214, story.STIFF, length=400).replace(story.STIFF, "林越有点难受。")


def row_12_three_endings_and_a_change_of_mind(week):
    group, before = week.group, text_in(week, 214)
    drawn = group.say("结尾再来三版", "/draw 214 结尾 3").shows(*story.ENDINGS)
    assert drawn.buttons == ["用第3版", "用第4版", "用第5版"]
    group.say("用第二个", "/use 214v4").shows("已换成第4版")
    group.say("/memory 林越").shows("铜镜").lacks("铜哨", "铜铃")
    group.say("还是上一版好", "/use previous").shows("已换成第2版")
    group.say("有哪些版本", "/versions").shows(*(f"第{number}版" for number in range(1, 6)))

    assert text_in(week, 214) == before
    group.say("/memory 林越").lacks("铜哨", "铜镜", "铜铃")


def row_13_the_authors_own_text_stands(week):
    group, model = week.group, week.model
    calls, pasted = len(model.purposes), text_of(214, story.ENDINGS[0], "他愣了愣,没动...", length=400)
    received = group.say(f"以这个为准\n{pasted}", f"/replace 214\n{pasted}")
    (received if week.by_commands else group.tap(received, "贴完了，保存")).shows("第214章已按你的稿子保存")
    group.say("/memory 林越").shows("铜哨")
    assert text_in(week, 214) == pasted

    own = text_of(214, story.MAP, "他嘴角勾起,笑了...  没说话——", length=400)
    file = group.chat.send_file("214.txt", f"第214章 门后\n{own}".encode("gbk"))
    group.say("以这个为准", "/replace", quote=file).shows("已按你的稿子保存")
    group.say("/memory 林越").shows("林越有一张舆图").lacks("铜哨")

    assert text_in(week, 214) == own and not {"review", "repair"} & set(model.purposes[calls:])


def row_14_a_banned_phrase_is_counted(week):
    group = week.group
    group.say("记住：别再写“嘴角勾起”", "/rule 别再写“嘴角勾起”").shows("逐字核对", "嘴角勾起")

    # The model writes it all the same, and its own review sees nothing wrong.
    week.model.script("draft", text_of(215, story.SMIRK, story.STRESSED, length=400))
    week.model.script("repair", patch(story.SMIRK, "陈默没有接话。"))
    group.say("写下一章", "/write").shows("审校后改了 1 处")
    assert "嘴角勾起" not in text_in(week, 215)
    # Row 17 has the model write it again three chapters later.


def row_15_a_lie_is_deliberate(week):
    group, model = week.group, week.model
    group.say("开启审批", "/approval on")
    model.script("draft", text_of(216, story.LIE, length=400))
    model.script("review", *[finding(story.LIE, "林越已是金丹初期，却说自己炼气三层", "金丹初期")] * 2)
    model.script("repair", patch(story.LIE, story.LIE + "他低着头。"))
    group.say("写下一章", "/write").shows("第216章等你定夺", "金丹初期")
    week.kept["216"] = group.say("这是故意的，他在撒谎", "/waive 他在撒谎").shows("以后不再提", "第216章记下了")
    # Row 17 has the reviewer raise it again.


def row_16_yesterdays_card_approves_nothing(week):
    group = week.group
    week.it_is("Wed 09:00")
    week.model.script("repair", patch("第216日", "第216日，雨停了。"))
    group.say("216章改成雨停了", "/revise 216 改成雨停了")
    if week.by_commands:
        stale = group.say("/approve 216v1", by=EDITOR)
    else:
        stale = group.tap(week.kept["216"], "通过", by=EDITOR)
    group.tap(stale.shows("后来改过", "还没有通过"), "对比", by=EDITOR).shows("雨停了")

    group.say("待审", "/approve", by=EDITOR).shows("第216章")
    group.tap(stale, stale.buttons[-1], by=EDITOR).shows("已通过")
    group.say("关闭审批", "/approval off")


def row_17_a_night_ends_in_one_digest(week):
    """The outline ends one chapter short of the five."""
    group, model, slip = week.group, week.model, "林越从来没有佩过剑。"
    order = "今晚写五章，最多20块，有硬伤就停"
    group.say(order, f"/schedule {order}").shows("今天 22:00 写 5 章", "¥20")
    told = {217: story.LIE, 218: story.SMIRK, 219: slip}
    model.script("draft", *(text_of(number, sentence, length=400) for number, sentence in told.items()))
    lie, sword = finding(story.LIE, "林越是金丹初期，却自称炼气三层", "金丹初期"), finding(slip, "他有青霜剑", "青霜剑")
    model.script("review", lie, {"findings": []}, sword, sword)
    model.script("repair", patch(story.SMIRK, "陈默没有接话。"), patch(slip, slip + "一次也没有。"))
    drafts = model.purposes.count("draft")
    week.it_is("Wed 22:00")
    assert not group.news().messages
    week.it_is("Thu 08:00")
    group.chat.wait_for("定时小结")
    digest = group.news().shows("4 章写好了 2 章", "花费 ¥", "等你处理", "第219章有硬伤", "大纲到第220章结束")

    assert len(digest.lacks("炼气", "处问题").new) == 1 and model.purposes.count("draft") == drafts + 3
    assert "嘴角勾起" not in text_in(week, 218)
    group.tap(group.tap(digest, "去定夺"), "重写第219章")
    assert "我没有往下编" in group.chat.wait_for("写好了 4 章").text
    ended = group.say("今晚写五章", "/schedule 今晚写五章").shows("到第220章结束")
    assert model.purposes.count("draft") == drafts + 5
    group.tap(ended, "再加一卷").shows("北漠")
    group.say("写下一章", "/write").shows("第221章记下了")


def row_18_a_stop_is_explained_and_resumed(week):
    group, model = week.group, week.model
    model.script("draft", "抱歉，我无法完成这个请求。")
    model.script("extract", Error(402, "Insufficient Balance"))
    group.say("写下一章", "/write")
    group.say("怎么没动静", "/tasks").shows("写第222章", "起草", "模型拒绝写这段内容")
    group.say("看222", "/read 222").shows("还没写")
    group.say("继续", "/resume")
    group.say("怎么没动静", "/tasks").shows("记入记忆", "余额不足")
    calls = len(model.purposes)
    group.say("继续", "/resume").shows("第222章记下了")

    assert model.purposes[calls:] == ["extract"] and "抱歉" not in text_in(week, 222)


def row_19_a_dead_man_is_found_in_the_text(week):
    """Chapter 87 was never read into memory, so only the manuscript has it."""
    week.it_is("Fri 09:00")
    week.model.script("casualties", casualties("老赵推门", "老赵已在第87章死了"))
    report = week.group.say("读者说老赵87章就死了，怎么又出来了", "/impact 87 老赵死了")
    report.shows("第87章", story.DEATH, "第120章", "已发布", "第211章", story.RETURN)

    week.model.script("repair", patch(story.RETURN, "小赵推门进来，给林越倒了一碗酒。"))
    week.group.tap(report, "修补后文").shows("修补了 1 章")
    assert "老赵" not in text_in(week, 211) and text_in(week, 120) == story.imported(120)


def row_20_changing_the_past_shows_what_rested_on_it(week):
    group, model = week.group, week.model
    model.script("located", {"paragraphs": [2]})
    model.script("repair", patch(story.KEY, story.NO_KEY))
    model.script("turnabouts", {"changes": [{"was": "苏晚拿到了钥匙", "now": "苏晚没拿到钥匙", "look_for": ["钥匙"]}]})
    model.script("casualties", casualties("钥匙", "她没有钥匙", plan="林越夜探禁地；苏晚撬开了门。"))
    report = group.say("208章改成她没拿到钥匙，后面哪些要动", "/revise 208 改成她没拿到钥匙")
    report.shows("第210章", story.CELLAR, "条大纲", "¥")
    week.private.say("后面哪些要动", "/impact").shows("第223章", "拟改为：林越夜探禁地；苏晚撬开了门。")
    assert text_in(week, 210) == story.imported(210)

    model.script("repair", patch(story.CELLAR, "苏晚撬开了地窖。"))
    mended = group.tap(report, "修补后文").shows("1 章正文", "条大纲", "苏晚撬开了地窖。")
    group.tap(mended, "撤销").shows("已撤销")
    assert text_in(week, 210) == story.imported(210)
    week.private.say("/outline 223").shows("用钥匙开门").lacks("撬开")

    group.tap(report, "撤销").shows("已撤销")
    assert text_in(week, 208) == story.imported(208)
    group.say("/memory 苏晚").shows("苏晚有地窖的钥匙").lacks("没拿到")


def row_21_a_renaming_spares_a_longer_name(week):
    preview = week.group.say("沈默改名沈砚", "/recast 沈默 沈砚").shows(
        "正文 1 章", "大纲", "别名 1 个", "先不改", "沈默然（2 处）"
    )
    assert story.NAMESAKES in text_in(week, 207)
    week.group.tap(preview, "确认改名").shows("已改名为沈砚")
    week.private.say("/outline 223").shows("沈砚在外接应")

    assert "沈砚把信递给了沈默然。" in text_in(week, 207) and text_in(week, 150) == story.imported(150)


def row_22_references_follow_an_insertion(week):
    group = week.group
    group.say(f"/due {group.say('/threads').entry('血玉')} 222")
    group.say("209后面插一章", "/insert 209").shows("已插入第210章")
    assert text_in(week, 211) == story.imported(210)

    group.say("/threads").shows("定在第223章回收")
    week.private.say("/secret").shows("保密到第231章")
    week.private.say("/outline 224").shows("第224章 禁地223")
    assert re.search("舆图\n.*第215章起", group.say("/memory 林越").text)
    group.say("写210", "/write 210").shows("第210章记下了")


def row_23_what_is_due_is_a_short_list(week):
    """Every chapter has left a trifling thread."""
    group = week.group
    week.it_is("Sat 09:00")
    due = group.say("哪些坑该填了？谁好久没出场？", "/heartbeat now").shows("血玉", "韩铁")
    assert re.search(r"血玉.*\n.*\n.*\[暂缓\] \[弃坑\]\n韩铁", due.messages[0].layout)

    assert len(due.lacks("雨还没停").text) < 300
    threads = group.say("还有哪些坑没填", "/threads").shows("血玉").lacks("雨还没停")
    everything = group.tap(threads, "连小细节一起看").text
    assert everything.index("血玉") < everything.index("雨还没停")
    snoozed = group.tap(due, "暂缓").shows("已暂缓")
    group.say("哪些坑该填了？谁好久没出场？", "/heartbeat now").lacks("血玉")
    group.tap(snoozed, "撤销")
    group.tap(group.say("还有哪些坑没填", "/threads"), "弃坑")
    group.say("还有哪些坑没填", "/threads").lacks("血玉")


def row_24_why_it_wrote_that(week):
    group = week.group
    why = group.say("它为什么这么写？", "/why").shows("第210章的写作依据", "本章提到")
    used = re.findall(r"^(M\d+) ", why.text, re.M)
    assert why.buttons.count("查看/修改") == len(used) > 1
    opened = group.tap(why, "查看/修改", nth=used.index(why.entry("苏晚有地窖的钥匙")))
    group.fill_in(opened, "苏晚有地窖的铜钥匙").shows("已更正")
    group.say("/memory 苏晚").shows("铜钥匙")

    left_out = week.private.tap(week.private.say("它为什么这么写？", "/why"), "没用上的")
    assert "查看/修改" in left_out.shows(story.SECRET, "涉及秘密").buttons


def row_25_a_tidying_is_undone_ten_chapters_later(week):
    group, model, flute = week.group, week.model, "苏晚得了一支玉笛。"

    def reading(*facts):
        return lambda prompt: model._extract(prompt) | {"facts": facts}

    def duplicates(prompt):
        return {"duplicates": [{"one": entry_in(prompt, "带着青霜剑"), "other": entry_in(prompt, "背着青霜剑")}]}

    model.script("draft", text_of(224, story.SWORD, length=400))
    model.script("extract", reading(story.fact("林越", "兵器", "林越背着青霜剑赶路", story.SWORD)))
    group.say("写下一章", "/write")
    model.script("comparison", duplicates)
    group.say("整理下记忆", "/dream").shows("合并了 1 条")
    assert group.say("/memory 林越").text.count("青霜剑") == 1
    model.script("draft", text_of(225, flute, length=400))
    model.script("extract", reading(story.fact("苏晚", "玉笛", "苏晚有一支玉笛", flute)))
    group.say("今晚写十章", "/schedule 今晚写十章")
    week.it_is("Sat 22:00")
    week.it_is("Sun 08:00")
    group.chat.wait_for("写好了 10 章")

    group.say("撤销那次整理", "/undo dream").shows("已撤销")
    assert group.say("/memory 林越").text.count("青霜剑") == 2
    group.say("/memory 苏晚").shows("苏晚有一支玉笛")


def row_26_a_clean_file_for_a_publishing_site(week):
    exported = week.group.say("导出213到216，番茄格式", "/export 213-216 番茄").shows("共 4 章")
    [(name, text)] = exported.files.items()
    assert name.endswith(".txt") and re.findall(r"^第(\d+)章", text, re.M) == ["213", "214", "215", "216"]

    assert story.STRESSED in text_in(week, 216)
    bodies = ["".join(text_in(week, number).replace("**", "").split()) for number in range(213, 217)]
    assert all(body in "".join(text.split()) for body in bodies) and not re.search(r"[#*`>]", text)
    exported.shows(f"{sum(map(len, bodies))} 字")


def row_27_figures_come_from_the_database(week):
    calls = len(week.model.purposes)
    status = week.group.say("存稿够几天？这周花多少？谁改了设定？", "/status")
    read, written = map(sum, zip(*week.provider.billed, strict=True))
    spent = f"¥{(read * INPUT_PRICE + written * OUTPUT_PRICE) / 1e6:.2f}（{(read + written) / 1e4:.1f}万 token）"
    status.shows("已发到第205章，存稿 29 章", "够发 14.5 天", f"本周花费：{spent}", "本周改设定：author")

    assert len(week.model.purposes) == calls


def row_28_a_new_book_takes_the_style_alone(week):
    other, model = week.open(week.feishu.group(AUTHOR, "新书群")), week.model
    asked = other.say("开新书，文风沿用，人物别带", "/template 文风").shows("从哪本书沿用文风")
    assert "青云" not in asked  # the group is not told which books somebody has
    other.say("青云", "/template 青云 文风").shows("已从《青云》带来文风")
    model.prompts.clear()
    questions = other.say("新书《渡口》一个摆渡人发现每位乘客都已死去", "/new 渡口 一个摆渡人发现每位乘客都已死去")
    questions.shows("先聊几句")
    other.say("开写", "/write").shows("第1章记下了")
    assert "嘴角勾起" in model.prompts["draft"][0]

    assert not re.search("林越|苏晚|陈默|青霜剑", str(dict(model.prompts)))
    week.group.say("进度", "/status").shows("《青云》", "写到第234章")


def row_29_peoples_own_talk_is_not_heard(week):
    group, calls = week.group, len(week.model.purposes)
    assert not group.say("把主角写死算了哈哈", "/write 把主角写死算了哈哈", by=EDITOR, mention=False).messages

    assert len(week.model.purposes) == calls
    group.say("/chatlog 写死").shows("没找到")
    group.say("/memory 把主角写死").lacks("写死算了")


def row_30_the_same_book_on_wecom(week):
    phone = week.open(week.wecom.member("Author"))
    phone.say("看215", "/read 215").shows("/关联账号")
    code = re.search(r"/link \S+", week.private.say("绑定企业微信", "/link me").text)[0]
    phone.say(code)
    phone.say("确认关联", "/link confirm")
    week.private.tap(week.private.news(), "确认关联").shows("已关联")
    phone.say("看215", "/read 215").shows("你要看的是《青云》吗")
    phone.say("是", "/switch 青云")
    chapter = phone.say("看215", "/read 215").shows("第215章")
    [(name, text)] = chapter.shows(story.MAP).files.items()
    assert name.endswith(".txt") and text.strip() == text_in(week, 215)
    phone.say("开启审批", "/approval on").shows("已开启审批")

    phone.say("我有哪些书", "/books").shows("青云", "渡口").lacks("未命名")


def text_in(week, number):
    [text] = week.private.say(f"/read {number} file").files.values()
    return text.strip()


ROWS = [row for name, row in sorted(globals().items()) if name.startswith("row_")]


@pytest.mark.parametrize("by_commands", [False, True], ids=["words", "commands"])
def test_the_week(tmp_path, by_commands):
    assert len(ROWS) == 30
    with open_studio(tmp_path, by_commands=by_commands) as week:
        for row in ROWS:
            print(f"\n##### {row.__name__}")
            row(week)
            assert not any(week.model.scripted.values()), "a scripted answer was never asked for"
        assert "Traceback" not in week.server.log and not week.wecom.refused
