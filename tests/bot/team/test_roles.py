import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy

from bot import chats
from bot.cards import Form
from bot.inbound import InboundMessage
from config.settings import AccessSettings
from core.book import directory, members
from core.book.scope import Book
from core.book.tables.workspaces import Chat, Role, Workspace
from tests.bot.team.conftest import in_full, mention
from tests.room import open_room
from tests.servers import eventually

SECRET = "何九其实是官府派来的细作"


def label_in(shown):
    return re.search(r"M\d+", shown.text)[0]


def test_roles_are_given_in_plain_words_with_no_model(room, group):
    assert "qing现在是编辑" in group.roles
    assert "zhou现在是读者" in group.roles
    assert "talk" not in room.novelist.purposes
    group.say("/tasks", "wu")
    listed = group.say("/成员").text
    assert [line.split(" ·")[0] for line in listed.split("\n")[1:5]] == [
        "lin | 所有者",
        "qing | 编辑",
        "wu | 作者",
        "zhou | 读者",
    ]


@pytest.mark.parametrize(
    "typed",
    ["/role @编辑小王 读者", "／权限 ＠编辑小王 设为读者。", "/role 编辑小王 Reader", "/role @编辑小王 is a reader"],
)
def test_a_role_as_people_type_it(group, typed):
    group.say("/tasks", "wang", sender_name="编辑小王")
    assert "编辑小王现在是读者" in group.say(typed)


def test_only_an_owner_gives_roles_and_a_book_keeps_an_owner(group):
    assert "要由所有者来做" in group.say("/role @qing 所有者", "qing")
    assert "至少要有一位所有者" in group.say("/role @lin 作者")
    assert "没有“nobody”" in group.say("/role @nobody 作者")
    group.say("/role @qing 所有者，@lin 作者")
    assert "要由所有者来做" in group.say("/archive")


def test_newcomers_start_as_the_owner_says(group):
    group.say("/tasks", "wu")
    group.say("/role 新成员 读者")
    assert "的建议 P1" in group.say("/remember 渡口有三条船", "late")
    assert "记住了" in in_full(group, group.say("/remember 渡口有两条船", "wu"))
    assert "的建议" not in group.say("/pin M1", "wu")


def test_a_reader_cannot_take_the_group_to_another_book(group):
    for command in ("/new 别的书", "/sample", "/language en", "/cancel"):
        assert "要由作者来做" in group.say(command, "zhou")


def test_a_readers_change_waits_for_an_editor_and_is_credited(group):
    label = label_in(in_full(group, group.say("/remember 渡口有三条船")))
    group.say(f"/secret {label} 给读者看")
    proposed = group.say(f"/memory edit {label} 渡口有五条船", "zhou")
    assert "zhou的建议 P1" in proposed
    assert "三条船" in group.say(f"/memory {label}").cards[0].blocks[0].text
    assert "P1" in group.say(f"/memory edit {label} 渡口有五条船", "zhou")
    for lesser in ("zhou", "wu"):
        assert "要由编辑来做" in group.click(proposed, "采纳建议", lesser)
    assert "qing采纳了zhou的建议" in group.click(proposed, "采纳建议", "qing")
    assert "五条船" in in_full(group, group.say(f"/memory {label}")).cards[0].blocks[0].text
    assert "qing（采纳zhou的建议）" in in_full(group, group.say("/history"))
    assert "已由qing采纳" in group.click(proposed, "不采纳")


def test_a_proposal_does_not_overwrite_what_changed_while_it_waited(room, group):
    label = label_in(in_full(group, group.say("/remember 渡口有三条船")))
    group.say(f"/secret {label} 给读者看")
    proposed = group.say(f"/memory edit {label} 渡口有五条船", "zhou")
    group.say(f"/memory edit {label} 渡口有四条船")
    group.say(f"/secret {label} 给读者看")
    room.seconds_ahead = 86400
    assert "四条船" in group.click(proposed, "采纳建议", "qing")
    assert "四条船" in group.say(f"/memory {label}").cards[0].blocks[0].text
    assert "P1" in group.say("/proposals")


def test_a_readers_tap_costs_nothing_until_accepted_and_a_slip_is_told_at_once(room, group):
    calls = len(room.novelist.purposes)
    assert "没有" in group.say("/forget M9999", "zhou")
    proposed = group.click(group.written, "写第3章", "zhou")
    assert "建议 P1" in proposed
    assert len(room.novelist.purposes) == calls
    assert "第3夜的第1趟船" in group.click(proposed, "采纳建议", "qing")


def test_a_proposal_keeps_its_file(group):
    text = "她把灯放在船头。\n\n河水很静，没有人说话。"
    file = {"name": "第2章.txt", "source": {"hex": text.encode().hex()}}
    proposed = group.say("/replace 2", "zhou", attachments=[file])
    assert "附件：第2章.txt" in proposed
    group.click(proposed, "采纳建议", "qing")
    assert text in group.say("/read 2")


def test_a_proposal_made_in_private_reaches_the_editors_and_its_answer_comes_back(room, group):
    private = room.chat("zhou-alone")
    assert "已为你打开《渡口》" in private.say("看2", "zhou")
    assert "已作为建议 P1 交给编辑" in private.say("/rule 少用成语", "zhou")
    assert "少用成语" in group.news()
    group.say("/proposal decline P1 成语没问题", "qing")
    answer = private.news()
    assert "qing没有采纳" in answer
    assert "成语没问题" in answer


def test_a_writer_cannot_unlock_remove_or_undo_an_editors_work(group):
    locked = group.say("1到1章已经发了")
    assert "的建议" in group.say("/unpublish 1", "wu")
    assert "的建议" in in_full(group, group.click(locked, "撤销", "wu"))
    assert "的建议" in group.say("/remove 2", "wu")
    assert "第2章" in group.say("/contents")


def test_a_reader_is_shown_no_secret_and_neither_is_a_group_with_one(room, group):
    author, reader = room.chat("lin-alone"), room.chat("zhou-alone")
    author.say("/memory")
    label = label_in(author.say(f"/secret 4 {SECRET}"))
    author.say("/outline 4 换成：第4章 摊牌\n船夫亮出腰牌，原来一直替衙门办事")
    asked = ["/memory", f"/memory {label}", "/memory 何九", "/secret", "/history", "/outline all", "/file MEMORY.md"]
    assert all("细作" in author.say(command) for command in asked[:5])
    assert "腰牌" in author.say("/outline 4")
    room.novelist.script("reply", *[{"answer": ""}] * 3)
    for chat, user in ((reader, "zhou"), (group, "zhou"), (group, "qing")):
        for command in [*asked, "/outline 4", "/ask 何九是什么人", "何九这个人你怎么看", "/export 全部资料"]:
            shown = chat.say(command, user)
            assert shown.cards
            assert not [word for word in ("细作", "官府派来", "腰牌") if word in shown], command
    assert len(room.novelist.prompts["talk"]) == 3
    assert "细作" not in str([room.novelist.prompts[purpose] for purpose in ("talk", "reply")])
    assert "私聊发我" in repr(group.say("/secret", "qing"))
    group.say("/role @zhou 作者")
    assert "细作" in group.say("/secret", "qing")


def test_a_text_box_is_not_filled_with_a_secret_where_a_reader_could_see_it(room, group):
    author = room.chat("lin-alone")
    author.say("/memory")
    label = label_in(author.say(f"/secret 4 {SECRET}"))
    in_private, in_the_group = (chat.say(f"/memory edit {label}").cards for chat in (author, group))
    assert [block.value for card in in_private for block in card.blocks if isinstance(block, Form)] == [SECRET]
    assert in_the_group and "细作" not in repr(in_the_group)


def test_leaving_the_group_ends_what_came_through_it(room, group):
    private = room.chat("qing-alone")
    card = private.say("/read 1", "qing")
    private.say("/write 3", "qing", work=False)
    group.post("", "", kind="departed", mentions=mention("qing", "zhou", "lin"))
    room.work()
    assert not private.news().cards
    assert "你已不是《渡口》的成员" in private.say("/read 1", "qing")
    assert "另一本书" in private.click(card, "本章记忆", "qing")
    assert "渡口" not in private.say("/books", "qing")
    assert "第1章" in room.chat("lin-alone").say("/read 1")
    group.say("/tasks", "qing")
    group.say("/tasks", "zhou")
    members = group.say("/members")
    assert "qing | 作者" in members
    assert "zhou | 读者" in members


def test_a_chosen_name_outlasts_the_platforms(room, group):
    assert "已经有人叫" in group.say("/叫我 LIN", "wu")
    group.say("/tasks", "wu")
    assert "已经有人叫" in room.chat("wu-alone").say("/叫我 lin", "wu")
    group.say("/叫我 小吴", "wu")
    group.say("/remember 渡口有三条船", "wu")
    assert "小吴" in in_full(group, group.say("/history"))


def test_the_operator_restricts_people_and_groups(sqlite_url):
    with open_room(sqlite_url, settings=lambda room: {"access": AccessSettings(chats="Studio")}) as room:
        runtime, other, private = room.chat("studio", True), room.chat("other", True), room.chat("wu-alone")
        assert "INKROOM_ACCESS__CHATS：other" in other.say("/new 渡口")
        assert not other.say("/new 渡口").cards
        assert "还没有在这里开放" in private.say("/help", "wu")
        assert "建好了" in runtime.say("/new 渡口", "wu")
        assert "渡口" in private.say("/books", "wu")
    with open_room(sqlite_url, settings=lambda room: {"access": AccessSettings(people="lin，qing")}) as room:
        runtime = room.chat("studio", True)
        assert "INKROOM_ACCESS__PEOPLE：wu" in runtime.say("/books", "wu")
        assert "渡口" in runtime.say("/books", "qing")


def test_an_external_group_is_off_until_the_operator_says(sqlite_url):
    with open_room(sqlite_url) as room:
        group = room.chat("partners", True)
        assert "外部群" in group.say("", kind="joined", external=True)
        assert "建好了" not in group.say("/new 渡口")
    with open_room(sqlite_url, settings=lambda room: {"access": AccessSettings(external_groups=True)}) as room:
        assert "建好了" in room.chat("partners", True).say("/new 渡口")


def test_repeating_a_new_books_title_does_not_take_it_from_its_owner(room):
    group = room.chat("group", True)
    group.say("/new 渡口")
    group.say("/new 渡口 一个摆渡人", "wu")
    members = group.say("/members")
    assert "lin | 所有者" in members
    assert "wu | 作者" in members


def test_a_role_with_a_long_gap_in_it_is_answered_at_once(group):
    began = time.monotonic()
    assert "/role @名字" in group.say("/role qing" + " " * 300 + "x")
    assert "/role @名字" in group.say("/role " + "，" * 9000 + "x")
    assert time.monotonic() - began < 5


def test_an_old_button_does_not_bring_back_somebody_who_is_gone(room, group):
    group.say("/role @zhou 移除")
    refused = group.click(group.written, "写第3章", "zhou")
    assert "渡口" not in room.chat("zhou-alone").say("/books", "zhou")
    assert "已被移出" in refused
    group.say("", kind="departed", mentions=mention("qing"))
    assert "说句话" in group.click(group.written, "写第3章", "qing")
    assert "第1章" in group.say("/read 1", "qing")
    group.post("", "", kind="left")
    assert not group.click(group.written, "写第3章", "stranger").cards
    assert "渡口" not in room.chat("stranger-alone").say("/books", "stranger")


def test_a_demotion_holds_for_a_message_that_was_waiting_for_the_book(postgres_url):
    with open_room(postgres_url) as room, ThreadPoolExecutor(1) as pool:
        group = room.chat("group", True)
        group.say("/new 渡口")
        group.say("/tasks", "wu")
        annex = room.chat("annex", True)
        annex.say("/switch 渡口")

        def is_waiting():
            with room.database.read() as tx:
                return tx.scalar(sqlalchemy.text("SELECT count(*) FROM pg_locks WHERE NOT granted"))

        with room.database.write() as tx:
            chat = tx.get_one(Chat, group.key)
            book = Book(tx, chat.workspace_id)
            members.grant(tx, book.workspace, directory.person_for(tx, "test", "app", "wu"), Role.READER, chat.key)
            shown = pool.submit(annex.say, "/remember 渡口有三条船", "wu")
            eventually(is_waiting, what="the message waits for the book")
        assert "的建议" in shown.result()


def test_a_proposed_undo_takes_back_the_proposers_change_and_not_the_editors(group):
    group.say("/publish 1", "wu")
    proposed = in_full(group, group.say("/undo", "wu"))
    group.say("/remember 渡口有三条船", "qing")
    group.click(proposed, "采纳建议", "qing")
    assert "三条船" in in_full(group, group.say("/memory"))
    assert "撤销“标记第1到1章已发布”" in in_full(group, group.say("/history"))


@pytest.mark.parametrize(
    ("proposed", "meanwhile"), [("/revise 慢一点", "/write 3"), ("/remove 2", "/move 2 1"), ("/rewrite 1", "/move 2 1")]
)
def test_a_proposal_never_lands_on_another_chapter(group, proposed, meanwhile):
    card = group.say(proposed, "zhou")
    group.say(meanwhile)
    history = in_full(group, group.say("/history")).text
    refused = group.click(card, "采纳建议", "qing")
    assert in_full(group, group.say("/history")).text == history
    assert "有了变动" in refused


def test_a_proposal_that_opens_like_an_id_keeps_its_words(group):
    group.click(group.say("/remember M1步枪藏在船底", "zhou"), "采纳建议", "qing")
    assert "M1步枪藏在船底" in in_full(group, group.say("/memory"))


def test_a_readers_own_note_is_no_proposal(room, group):
    reader = room.chat("zhou-alone")
    reader.say("看2", "zhou")
    reader.say("/file USER.md 我怕水", "zhou")
    assert not group.news().cards
    assert "我怕水" in reader.say("/file USER.md", "zhou")


@pytest.mark.parametrize("command", ["/revise 2", "/draw 2"])
def test_a_reader_cannot_tell_a_right_guess_at_a_secret_from_a_wrong_one(room, group, command):
    author, reader = room.chat("lin-alone"), room.chat("zhou-alone")
    author.say("/memory")
    author.say(f"/secret 4 {SECRET}")
    reader.say("看2", "zhou")
    wrong, right = (reader.say(f"{command} 点明他是{guess}", "zhou") for guess in ("渔夫", "细作"))
    assert "P1" in wrong and "P2" in right
    assert "还没揭晓的秘密" in author.say("/proposal accept P2")


def test_a_proposal_is_not_sent_to_a_terminal_that_has_gone(room, group):
    with room.database.write() as tx:
        terminal = InboundMessage(kind="message", platform="local", app="cli", chat="t", dedupe_key="", is_group=False)
        workspace = tx.get_one(Workspace, tx.get_one(Chat, group.key).workspace_id)
        chats.open_in(tx, terminal, workspace, room.settings)
        members.grant(tx, workspace, chats.speaker(tx, terminal), Role.OWNER)
    reader = room.chat("zhou-alone")
    reader.say("看2", "zhou")
    reader.say("/rule 少用成语", "zhou")
    assert "少用成语" in group.news()


def test_a_group_keeps_its_reader_when_the_bot_is_put_back(room, group):
    group.say(f"/secret 4 {SECRET}")
    group.post("", "", kind="left")
    group.say("", kind="joined")
    assert "细作" not in group.say("/secret")
    group.say("/role zhou 已退群")
    assert "细作" in group.say("/secret")


@pytest.mark.parametrize("gone", ["seen to leave", "said to have left"])
def test_somebody_taken_off_the_book_is_shown_no_secret_until_they_leave_the_group(group, gone):
    group.say(f"/secret 4 {SECRET}")
    removed = group.say("/role zhou 移除")
    assert "细作" not in group.say("/secret")
    if gone == "seen to leave":
        group.say("", kind="departed", mentions=mention("zhou"))
    else:
        group.click(removed, "已经退群了")
    assert "细作" in group.say("/secret")


def test_a_proposal_brings_its_whole_text_and_opens_no_paste_for_the_editor(group):
    for unfinished in ("/replace 1", "/replace 1 只有开头的一句。"):
        assert "一次带上全文" in group.say(unfinished, "zhou")
    assert "没有待处理的建议" in group.say("/proposals", "qing")


def test_a_paste_ends_when_its_sender_is_made_a_reader(group):
    group.say("/replace 1", "qing")
    group.say("/role qing 读者")
    assert "第2章" in group.say("看2", "qing")


def test_whoever_is_sent_to_a_private_chat_for_a_secret_finds_the_book_there(room, group):
    assert "私聊" in repr(group.say(f"/secret 4 {SECRET}"))
    assert "细作" in room.chat("lin-alone").say("/secret")
    assert "夜渡4" in room.chat("qing-alone").say("看大纲", "qing")


def test_a_chapter_that_is_not_in_the_book_found_for_them_is_answered(room, group):
    alone = room.chat("qing-alone")
    assert "第9章还没写" in alone.say("看9", "qing") and "第1趟船" in alone.say("看1", "qing")


def test_a_plan_that_was_reworded_or_put_away_is_still_hidden(room, group):
    author = room.chat("lin-alone")
    author.say("/memory")
    author.say(f"/secret 4 {SECRET}")
    author.say("/outline 4 换成：第4章 摊牌\n船夫亮出腰牌，原来一直替衙门办事")
    label = author.say("/memory outline").entry("腰牌")
    assert "腰牌" not in group.say(f"/memory edit {label} 船夫终于说了实话")
    author.say(f"/forget {label}")
    assert "实话" in author.say("/memory forgotten")
    assert "实话" not in group.say("/memory forgotten", "zhou")


def test_the_whole_folder_does_not_follow_a_retry_into_a_group_with_a_reader(room, group):
    author = room.chat("lin-alone")
    author.say("/memory")
    author.say(f"/secret 4 {SECRET}")
    author.say("/export 全部资料", work=False)
    assert ".zip" not in group.say("/retry")
    assert ".zip" in author.news()
    assert ".txt" in group.say("/export")
