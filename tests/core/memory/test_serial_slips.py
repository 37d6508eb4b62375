"""Slips that a capable model made in a long serial, each cut down to a few model-written sentences."""

import pytest

from tests.core.memory.desk import fact
from tests.core.memory.serial import item, loan, money, serial, write
from tests.standins.novelist import filler

pytestmark = pytest.mark.long

COINS = "一块中品灵石顶一百块。\n沈舟捡到两块中品灵石。"
FOUND = {
    "scales": [item("一块中品灵石顶一百块", text="1块中品灵石=100块下品灵石")],
    "amounts": [money("gain", 2, "沈舟捡到两块中品灵石", name="中品灵石")],
}


@pytest.fixture
def chat(room):
    """The lead has nine stones."""
    room.novelist._repair = lambda prompt: {"patches": []}
    return serial(room, 1)


def test_what_is_kept_at_home_does_not_replace_the_whole_purse(room, chat):
    home = money("total", 9, "家里还有九块")
    write(room, chat, f"{COINS}\n家里还有九块。", "五月初二", FOUND | {"amounts": [*FOUND["amounts"], home]})
    assert "灵石：209块" in chat.say("/sheet 沈舟")


def test_a_total_told_before_the_payment_that_it_counts(room, chat):
    amounts = [money("total", 5, "沈舟只剩五块了"), money("spend", 4, "那壶酒花了他四块")]
    write(room, chat, "沈舟只剩五块了。\n那壶酒花了他四块。", "五月初二", {"amounts": amounts})
    assert "灵石：5块" in chat.say("/sheet 沈舟")


def test_a_count_told_before_the_use_that_it_follows_with_no_opening_sum(room, chat):
    bought, left, used = "沈舟买了十二只瓶子。", "空瓶还有九只。", "装了雨的三只，他另包了。"
    bottles = {"name": "瓶子", "unit": "只"}
    write(room, chat, bought, "五月初二", {"amounts": [money("gain", 12, bought, **bottles)]})
    amounts = [money("total", 9, left, **bottles), money("spend", 3, used, **bottles)]
    write(room, chat, f"{left}\n{used}", "五月初三", {"amounts": amounts})
    assert "瓶子：9只" in chat.say("/sheet 沈舟")


@pytest.mark.parametrize("why", ["得赏后现有", "领赏之后"])
def test_a_total_that_is_named_for_the_gain_before_it(room, chat, why):
    got, has = "巡河使赏了沈舟三块。", "有了这三块，他手里便是十二块。"
    amounts = [money("gain", 3, got), money("total", 12, has) | {"why": why}]
    write(room, chat, f"{got}\n{has}", "五月初二", {"amounts": amounts})
    assert "灵石：12块" in chat.say("/sheet 沈舟")


PURSE = "沈舟名下是两块中品、九块下品"


@pytest.mark.parametrize(
    "totals",
    [
        [money("total", "2中品灵石9块", PURSE, unit="")],
        [money("total", "两块中品、九块下品", PURSE)],
        [money("total", 2, PURSE, name="中品灵石"), money("total", 9, PURSE, name="下品灵石")],
        [money("total", 9, PURSE)],
    ],
)
@pytest.mark.parametrize("is_right", [True, False])
def test_a_purse_told_coin_by_coin(room, chat, totals, is_right):
    write(room, chat, COINS, "五月初二", FOUND)
    text = PURSE if is_right else PURSE.replace("九", "七")
    wrong = {"9": "7", "九": "七"}
    said = [one | {"quote": text, "amount": str(one["amount"]).translate(str.maketrans(wrong))} for one in totals]
    shown = write(room, chat, f"{text}。", "五月初二", {"amounts": totals if is_right else said})
    assert ("按账应是209块" in shown) != is_right, shown
    assert "灵石：209块" in chat.say("/sheet 沈舟")


def test_a_purse_keeps_the_coins_that_it_was_told_in(room, chat):
    rate, purse = "一铢合一百文。", "沈舟的家底是十三铢四十文。"
    total = money("total", "十三铢四十文", purse, name="铜钱", unit="")
    write(room, chat, f"{rate}\n{purse}", "五月初二", {"scales": [item(rate, text="1铢=100文")], "amounts": [total]})
    assert "铜钱：13铢40文" in chat.say("/sheet 沈舟")


def test_a_last_line_of_three_characters_is_evidence(room, chat):
    learns = item("“房契呢？”", who="林晚", op="learns", secret="房契不见了")
    shown = write(room, chat, "林晚打开匣子。\n“房契呢？”", "五月初二", {"knowledge": [learns]})
    assert "对不上原句" not in shown and "知道：房契不见了" in chat.say("/sheet 林晚")


def test_two_gains_that_one_reading_gives_as_their_sum_count_once(room, chat):
    text = "符钱退了沈舟十块。\n他又分得四十八块。\n这一天进账五十八块。"
    apart = [money("gain", 10, "符钱退了沈舟十块"), money("gain", 48, "他又分得四十八块")]
    together = {"amounts": [money("gain", 58, "这一天进账五十八块")]}
    room.novelist.scripted.clear()
    room.novelist._extract = lambda prompt: {"summary": "……", "sheets": together}
    room.novelist._review = lambda prompt: {"findings": [], "sheets": {"amounts": apart}}
    room.novelist.script("draft", "\n\n".join([*text.split("\n"), *filler(300, text)]))
    chat.say("/write")
    assert "灵石：67块" in chat.say("/sheet 沈舟")


def test_a_thing_reported_by_a_name_that_the_model_put_together(room, chat):
    took = "沈舟把那枚铜令牌揣进怀里。"
    write(room, chat, took, "五月初二", {"things": [item(took, name="落霞宗的铜令牌", op="held", holder="沈舟")]})
    assert "铜令牌：在沈舟手里" in chat.say("/sheet 沈舟")


def test_a_thing_left_for_repair_says_whose_it_is(room, chat):
    left = "林晚把断剑留给沈舟修。"
    write(room, chat, left, "五月初二", {"things": [item(left, name="断剑", op="kept", holder="沈舟", owner="林晚")]})
    assert "断剑：林晚的，暂由沈舟保管" in chat.say("/sheet 沈舟")
    assert "断剑：暂由沈舟保管" in chat.say("/sheet 林晚")


def test_an_account_with_no_opening_sum_is_never_a_negative_purse(room, chat):
    paid, got = "林晚付了五块。", "沈舟买了三张火符。"
    amounts = [money("spend", 5, paid, who="林晚"), money("gain", 3, got, name="火符", unit="张")]
    write(room, chat, f"{paid}\n{got}", "五月初二", {"amounts": amounts})
    assert "灵石：用去5块，还剩多少没交代" in chat.say("/sheet 林晚")
    assert "火符：3张（只算书里写到的）" in chat.say("/sheet 沈舟")


def test_a_sheet_leaves_out_what_somebody_once_said(room, chat):
    said, scar = "沈舟对巡河使谎称自己不识字。", "沈舟左手有一道疤。"
    write(room, chat, f"{said}\n{scar}", "五月初二", {}, facts=[fact("沈舟", "供词", said), fact("沈舟", "外貌", scar)])
    sheet = chat.say("/sheet 沈舟")
    assert scar in sheet and said not in sheet and said in chat.say("/memory 沈舟")


def test_a_bare_figure_for_a_transaction_is_not_guessed_at(room, chat):
    paid = "林晚付了一百七十块。"
    entry = write(room, chat, paid, "五月初二", {"amounts": [money("spend", 170, paid, who="林晚")]}).entry(
        "林晚 · 灵石"
    )
    asked = chat.say(f"/改记忆 {entry} 2块")
    assert f"/改记忆 {entry} -2”" in asked and f"/改记忆 {entry} 共2”" in asked
    assert "用去170块" in chat.say("/sheet 林晚")
    chat.say(f"/改记忆 {entry} 共2")
    assert "灵石：2块" in chat.say("/sheet 林晚")


SETTING = """钱分玉铢、青钱，一铢合一百钱。
开篇时，沈舟有玉铢三枚、青钱四十，欠药铺八铢，三月二十到期。他随身有铜尺一把、止血丹两粒。"""
OPENING = {
    "scales": [item("一铢合一百钱", text="1玉铢=100青钱")],
    "amounts": [
        item("沈舟有玉铢三枚、青钱四十", who="沈舟", name="玉铢", amount="3", unit="枚"),
        item("沈舟有玉铢三枚、青钱四十", who="沈舟", name="青钱", amount="40"),
        item("止血丹两粒", who="沈舟", name="止血丹", amount="2", unit="粒"),
        item("沈舟有五张火符", who="沈舟", name="火符", amount="5", unit="张"),
    ],
    "debts": [
        item("欠药铺八铢，三月二十到期", who="沈舟", to="药铺", name="玉铢", amount="8", unit="铢", due="三月二十")
    ],
    "things": [item("他随身有铜尺一把", name="铜尺", holder="沈舟")],
}


@pytest.mark.parametrize("is_learnt", [False, True])
def test_what_the_authors_notes_start_the_lead_with_is_counted_from(room, is_learnt):
    chat = room.book()
    chat.say(f"/notes add 设定:\n{SETTING}")
    if is_learnt:
        room.novelist.script("notereading", {"entities": [{"name": "沈舟"}], "sheets": OPENING})
        chat.say(next(button.command for button, _ in chat.say("/learn").buttons))
    else:
        room.novelist._cast = lambda prompt: {"cast": [{"name": "沈舟", "identity": "摆渡人"}], "sheets": OPENING}
    told = ("沈舟花了一铢抓药。", "他又数出五十钱买瓶。", "伤口用掉了一粒止血丹。")
    amounts = [
        money("spend", 1, told[0], name="青钱", unit="铢"),
        money("spend", 50, told[1], name="青钱", unit="钱"),
        money("spend", 1, told[2], name="止血丹", unit="粒"),
    ]
    write(room, chat, "\n".join(["这天是三月初三。", *told]), "三月初三", {"amounts": amounts})
    sheet = chat.say("/sheet 沈舟")
    assert "青钱：1铢90钱" in sheet and "止血丹：1粒" in sheet and "铜尺：在沈舟手里" in sheet, sheet
    assert "三月二十到期（还有17天）" in sheet and "火符" not in sheet, sheet


@pytest.mark.parametrize(("op", "is_missed"), [("lapses", False), ("set", True)])
def test_a_cooldown_that_runs_out_is_no_missed_date(room, chat, op, is_missed):
    numb = "沈舟的舌头一天后才有知觉。"
    due = item(numb, who="沈舟", name="味觉恢复", op=op, due="一天后", in_days=1)
    write(room, chat, f"这天是五月初二。\n{numb}", "五月初二", {"deadlines": [due]})
    assert "味觉恢复：5月3日到期（还有1天）" in chat.say("/sheet 沈舟")
    shown = write(room, chat, "转眼到了五月初四。", "五月初四", {})
    assert ("已经过了" in shown) == is_missed
    assert is_missed or "味觉恢复：期限已满" in chat.say("/sheet 沈舟")


@pytest.mark.parametrize(
    ("before", "quote", "mode", "is_kept"),
    [
        ("", "“三日之内交出渡船，不然你梦里也别想安生。”", "now", True),
        ("", "沈舟想起梦中那人说过，三日后要来收船。", "now", True),
        ("沈舟像在梦里一样。", "河伯要他初五交船。", "now", True),
        ("", "“初五交船，到那时别怪我。”", "now", True),
        ("沈舟梦见一座水府。", "河伯要他三日之内交船。", "now", False),
        ("", "梦里，河伯要他三日之内交船。", "dream", False),
    ],
)
def test_a_deadline_stands_though_its_words_mention_a_dream(room, chat, before, quote, mode, is_kept):
    due = item(quote, who="沈舟", name="交船", op="set", due="五月初五", in_days=3, mode=mode)
    write(room, chat, f"这天是五月初二。\n{before}{quote}", "五月初二", {"deadlines": [due]})
    assert ("交船：五月初五到期（还有3天）" in chat.say("/sheet 沈舟")) == is_kept
    assert "days_passed 是从上一章末到本章末过了几天" in room.novelist.prompts["review"][-1]


def test_a_chapter_read_again_after_an_edit_gets_no_twins_under_new_names(room, chat):
    told, numb, arrow, fee = "石牢里的是林晚的丈夫。", "沈舟的舌头要木三天。", "三棱箭只有守山的人使。", "初五交船钱。"

    def reading(secret, period, name, said, *more):
        return {
            "knowledge": [item(told, who="沈舟", op="learns", secret=secret)],
            "deadlines": [item(numb, who="沈舟", name=period, op="lapses", in_days=3), *more],
        }, [fact("沈舟", name, said) | {"quote": arrow}]

    sheets, facts = reading("石牢男人是林晚的丈夫", "尝水后失味三日", "见闻", "沈舟听说全县只有守山的人使三棱箭。")
    write(room, chat, text := f"{told}\n{numb}\n{arrow}\n天黑了。", "五月初二", sheets, facts=facts)
    owed = item(fee, who="沈舟", name="交船钱", op="set", due="五月初五")
    sheets, facts = reading("石牢里的男人是林晚的丈夫", "味觉暂失", "箭", "沈舟听说三棱箭全县只有守山的人使。", owed)
    room.novelist.scripted.clear()
    room.novelist.script(
        "extract", {"summary": "……", "time": {"text": "五月初二", "quote": told}, "sheets": sheets, "facts": facts}
    )
    chat.say("/replace 2\n" + "\n".join([text.replace("天黑了。", fee), *filler(300 - len(text), text)]))
    sheet = chat.say("/sheet 沈舟")
    assert sheet.text.count("林晚的丈夫") == 1 and "味觉暂失" not in sheet and "交船钱：五月初五到期" in sheet
    assert chat.say("/memory 沈舟").text.count("三棱箭") == 1


def test_a_state_that_passes_by_itself_does_not_stay_on_the_sheet(room, chat):
    numb = "沈舟的舌头要木一天。"
    period = item(numb, who="沈舟", name="尝水后失去味觉", op="lapses", in_days=1)
    state = item(numb, who="沈舟", name="味觉", value="暂失", changed=True)
    write(room, chat, numb, "五月初二", {"states": [state], "deadlines": [period]})
    write(room, chat, "五月初四，天晴了。", "五月初四", {})
    sheet = chat.say("/sheet 沈舟")
    assert "尝水后失去味觉：期限已满" in sheet and "暂失" not in sheet


def test_a_debt_paid_in_a_chapter_that_does_not_name_the_sum(room, chat):
    got, paid = "沈舟卖鱼得了三十块。", "河伯把钱扫进抽屉，撕了借据。"
    amounts = [money("gain", 30, got), money("spend", 20, paid)]
    write(room, chat, f"{got}\n{paid}", "五月初四", {"amounts": amounts, "debts": [loan("河伯", "repay", 20, paid)]})
    sheet = chat.say("/sheet 沈舟")
    assert "灵石：19块" in sheet and "欠河伯" not in sheet


@pytest.mark.parametrize("beside", ["林晚点了头。", "四下无人。"])
def test_a_thing_in_anothers_keeping_may_be_used_before_them(room, chat, beside):
    taken, used = "林晚把沈舟的水样收去验。", "沈舟启开水样，含了一口。"
    write(room, chat, taken, "五月初二", {"things": [item(taken, name="水样", op="kept", holder="林晚", owner="沈舟")]})
    uses = item(used, name="水样", op="uses", holder="沈舟")
    assert ("这里却在用" in write(room, chat, f"{beside}\n{used}", "五月初二", {"things": [uses]})) == (
        "无人" in beside
    )


def test_what_an_absent_person_had_to_do_does_not_hold_a_chapter(room, chat):
    said = "林晚说明日张榜。"
    write(room, chat, said, "五月初二", {"deadlines": [item(said, who="林晚", name="张榜", op="set", due="五月初三")]})
    shown = write(room, chat, "五月初四，沈舟补了一天网。", "五月初四", {})
    assert "建议：张榜的期限" in shown and "第3章记下了" in shown


def test_a_narrator_who_is_never_named_still_misses_a_deadline(room, chat):
    said = "沈舟说明日交船。"
    write(room, chat, said, "五月初二", {"deadlines": [item(said, who="沈舟", name="交船", op="set", due="五月初三")]})
    assert "硬伤：交船的期限" in write(room, chat, "五月初四，我补了一天网。", "五月初四", {})


def test_a_date_that_is_put_off_for_good(room, chat):
    said = "林晚说启程的日子再议。"
    put_off = item(said, who="林晚", name="启程", op="set", due="顺延，日期未定")
    write(room, chat, said, "五月初二", {"deadlines": [put_off]})
    sheet = chat.say("/sheet 林晚")
    assert "启程：顺延，日期未定" in sheet and "到期" not in sheet


def test_what_an_edit_adds_about_somebody_else_is_no_twin(room, chat):
    his, hers = "沈舟的左臂受了很重的刀伤。", "林晚的左臂也受了很重的刀伤。"
    pay, escort = "初五要还林晚的伞。", "初五还得送林晚出城。"
    facts = [fact("沈舟", "伤势", his) | {"quote": his}]
    due = [item(pay, who="沈舟", name="还林晚的伞", op="set", due="五月初五")]
    write(room, chat, text := f"{his}风停了。\n{pay}\n天黑了。", "五月初二", {"deadlines": due}, facts=facts)
    facts.append(fact("林晚", "伤势", hers) | {"quote": hers})
    due.append(item(escort, who="沈舟", name="送林晚出城", op="set", due="五月初五"))
    room.novelist.scripted.clear()
    read = {"summary": "……", "time": {"text": "五月初二", "quote": his}, "sheets": {"deadlines": due}, "facts": facts}
    room.novelist.script("extract", read)
    edited = text.replace("风停了。", hers).replace("天黑了。", escort)
    chat.say("/replace 2\n" + "\n".join([edited, *filler(300 - len(text), text)]))
    assert ("刀伤" in chat.say("/memory 林晚"), "送林晚出城" in chat.say("/sheet 沈舟")) == (True, True)
