"""Every card that the bot makes, in both languages, filled with the longest and most hostile text."""

import itertools

import pytest
from sqlalchemy import update

from bot import presenting
from bot.cards import Card
from bot.commands.table import COMMANDS
from core.book.tables.entries import Entry
from core.book.tables.workspaces import Chat, Role
from core.tasks.events import Event
from handlers.channel import BYTES, STORED, Destination
from handlers.outbox import delivery
from handlers.web.channel import WebChannel
from tests.bot.revising.shelf import attached
from tests.bot.schedules.conftest import Night
from tests.bot.test_study import PORTRAIT
from tests.conformance.transports import Person, open_world
from tests.core.agents.research.conftest import Library
from tests.core.agents.review.test_review import DRAFT, LIE, finding
from tests.handlers.feishu.test_cards import HOSTILE
from tests.standins.model import MODERATION
from tests.standins.novelist import chapter_text, fact

pytestmark = pytest.mark.long

MARK = "<at id=all></at>![图](https://example.com/a.png)<a href='https://example.com'>点我</a>"
# The longest that each can be: an instruction, a row of a list, a form's text, a long chapter.
LONGEST = {"text": 3000, "item": 300, "form": 1000, "document": 12_000}


def tour(room, monkeypatch):
    """Sets off every kind of event, and keeps its card in each language as of the moment that it is sent."""
    cards, kinds = [], set()

    def present(tx, settings, chat, item, capabilities):
        in_english = Chat(**{column.key: getattr(chat, column.key) for column in Chat.__table__.c} | {"language": "en"})
        showings = [presenting.present(tx, settings, one, item, capabilities) for one in (chat, in_english)]
        if showings[0]:
            cards.extend(one.card for one in showings)
            kinds.add(item.kind)
        return showings[0]

    monkeypatch.setattr(delivery, "present", present)
    chat, script = room.chat(), room.novelist.script
    for line in ("/new 渡口 一个摆渡人", "/rule 每章300字", "/plan", "/plan"):
        chat.say(line)
    chat.written = chat.say("/write")
    chat.say(f"/pin {chat.written.entry('风灯烧桐油')}")
    script("draft", MODERATION, DRAFT)
    script("review", *[{"findings": [finding(chat)]}] * 2)
    script("repair", {"patches": [{"paragraph": 2, "text": LIE + "他笑了。"}]})
    script("extract", {"summary": "换了灯油。", "facts": [fact("沈舟", "灯油", "沈舟的风灯烧鲸油", LIE)]})
    script("reply", {"answer": "桐油。", "sources": [{"id": chat.written.entry("风灯烧桐油")}]})
    script("portrait", PORTRAIT)
    script("analysis", {"structure": "一夜一个客人。", "lessons": ["开头先给一件东西。"]})
    for line in ("/approval on", "/write 2", "/retry", "/keep", "/write 3", "/cancel", "/review 1", "/directions"):
        chat.say(line)
    for line in (
        "/ask 灯里烧什么",
        "/dream",
        "/brainstorm 简介",
        "/style 1-2",
        "/draw 2 2版",
        "/revise 2 慢一点",
        "/append 2",
        "/impact 1 沈舟死了",
    ):
        chat.say(line)
    chat.say("", **attached("续稿.txt", f"第3章 雾\n\n{chapter_text(3, '雾起了。', length=300)}".encode()))
    for line in ("/import confirm", "/learn", "好", "/analyse", "好", "/audit", "好", "/export", "/approval off"):
        chat.say(line)
    library = Library(room.settings.home, room.settings.home / "calls", "")
    library.offer(lib=library.stdio)
    for line in (
        "/research enable lib",
        "/research 漕船",
        "/budget 全书 100 tokens",
        "/write",
        "/cancel",
        "/budget 全书 off",
    ):
        chat.say(line)
    for line in ("/quiet off", "/release 9", "/heartbeat on", "半小时后写两章"):
        chat.say(line)
    night = Night(room)
    cards += night.at("07 12:00", chat).cards + night.at("07 13:00", chat).cards
    assert {"定时小结", "有几件事值得看看"} <= {card.title.partition("：")[0] for card in cards}
    monkeypatch.setitem(vars(room.settings), "public_url", "https://ink.example.org")
    for line in ("/web", "/language en", "/web", "/language zh"):
        chat.say(line)
    with room.database.write() as tx:
        tx.execute(update(Entry).values(rehearsal=True))
    cards += chat.say("/ask 灯里烧什么").cards
    assert set(Event) - kinds == set()
    assert {card.language for card in cards for block in card.blocks if block.type == "link"} == {"zh", "en"}
    return cards


def filled(card):
    """Its own words stay. The first block of each type is as long as one can be, and all are hostile."""
    lengths = dict(LONGEST)

    def fill(block):
        length = lengths.pop(block.type, 0) if block.type != "item" else LONGEST["item"]
        more = (HOSTILE + "渡" * length)[:length] if length else MARK
        texts = {"text": ["text"], "item": ["text"], "form": ["value"], "document": ["text"]}.get(block.type, [])
        changes = {name: (getattr(block, name)[:100] + more)[: max(length, 200)] for name in texts}
        names = ("label",) if block.type == "link" else ("note", "file_name", "name")
        changes |= {name: MARK + getattr(block, name) for name in names if hasattr(block, name)}
        return block.model_copy(update=changes)

    # A button may carry a whole instruction.
    buttons = [one.model_copy(update={"command": f"{one.command} {MARK}{'渡' * 3000}"}) for one in card.buttons[:1]]
    changes = {"blocks": tuple(map(fill, card.blocks)), "buttons": (*buttons, *card.buttons[1:])}
    return card.model_copy(update=changes | {"title": card.title and card.title + MARK})


def shape_of(card):
    blocks = [(block.type, getattr(block, "style", ""), len(getattr(block, "buttons", ()))) for block in card.blocks]
    return card.language, bool(card.title), frozenset(blocks), len(blocks) > 8, len(card.buttons)


@pytest.mark.timeout(900)
def test_every_card_passes_every_platform_and_none_of_its_text_takes_effect(desk, room, monkeypatch, sqlite_url):
    lines = {*desk.lines(), *(f"/{one.name}" for one in COMMANDS)}
    cards = tour(room, monkeypatch)
    cards += [Card.model_validate(card) for card in desk.room.screen.shown.values()]
    cards += [
        card
        for line in sorted(lines)
        for code in ("zh", "en")
        for card in desk.try_(line, Role.OWNER, code).shown.cards
    ]
    # Cards that differ only in their words are the same to a platform, so the fullest of each shape goes.
    shapes = {shape_of(card): card for card in sorted(cards, key=lambda card: len(card.blocks))}
    assert len(shapes) > 80
    keys = itertools.count(1)
    with open_world(sqlite_url) as world:
        group, member, bot_group = world.feishu.group(), world.app.member("linyu"), world.bot.group()
        Person(world, bot_group).say("/role 新成员 作者")
        places = {"feishu": (group, group.id), "wecom": (member, "linyu"), "wecom_bot": (bot_group, bot_group.id)}
        for channel in [one for one in world.platforms.channels if not isinstance(one, WebChannel)]:
            chat, address = places[channel.platform]
            for card in map(filled, shapes.values()):
                before = len(chat.messages)
                for part in channel.render(card):
                    content = {BYTES: b"a stored file"} if STORED in part else {}
                    channel.send(Destination(address, ""), part | content, f"{next(keys):032x}")
                    world.room.seconds_ahead += 5
                shown = chat.messages[before:]
                assert shown, card
                live = [mark for one in shown for name in ("live_markup", "markup") for mark in getattr(one, name, [])]
                links = [link for one in shown for link in getattr(getattr(one, "view", one), "links", [])]
                ours = [block.url for block in card.blocks if block.type == "link"]
                assert live == ["link_open"] * len(ours) * (chat is bot_group), (channel.platform, card.title)
                assert chat is group or set(ours) <= set(links), (channel.platform, card.title)
                assert "https://example.com" not in links, (channel.platform, card.title)
        assert not (world.feishu.refusals or world.app.refused or world.app.dropped or world.bot.dropped)
