"""Proposals: commands beyond their sender's role, kept for an editor to accept or decline."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.actions import Call, Plan, mutation, query
from bot.cards import Button, Card, Item, Text
from bot.chats import has_access
from bot.commands.command import Parser, Request
from bot.context import ReadContext, Refusal, WriteContext
from bot.inbound import InboundMessage
from bot.locales import Translator
from bot.parsing import plain, rest_after, take_page
from bot.views.entries import statement
from bot.views.help import as_typed_here, in_words
from bot.views.view import View
from core.book.directory import WORKBENCH, chats_of, is_served
from core.book.members import members_of
from core.book.proposals import find_proposal, next_proposal_number, open_proposals, open_proposals_by
from core.book.tables.audience import Audience
from core.book.tables.entries import Entry
from core.book.tables.manuscript import Chapter
from core.book.tables.team import Proposal, ProposalStatus
from core.book.tables.workspaces import Chat, Role
from core.memory.ledger import find_entry
from core.text.errors import UserError
from core.text.strings import shorten

MOST_OPEN_EACH = 20
_NUMBER = re.compile(r"[p#]?\s*(\d{1,9})(?![a-z\d])")


def propose(ctx: WriteContext, command_key: str, text: str, plan: Plan) -> Card:
    """Store a command for the editors, with the versions that it was resolved against."""
    book = ctx.book
    theirs = open_proposals_by(book, ctx.person.id)
    if not ctx.incoming.attachments:
        for earlier in theirs:
            if (earlier.command, earlier.message["quoted_text"]) == (text, ctx.incoming.quoted_text):
                return _card(ctx.view, earlier)
    if len(theirs) >= MOST_OPEN_EACH:
        raise UserError("too_many_proposals", limit=MOST_OPEN_EACH)
    entry = next((row.number for row in plan.targets if isinstance(row, Entry)), None)
    about = {"key": command_key, "entry": entry, "chapters": sorted(_chapters_of(plan)), "versions": _versions_of(plan)}
    proposal = Proposal(
        number=next_proposal_number(book),
        person_id=ctx.person.id,
        command=text,
        message=ctx.incoming.model_dump(mode="json") | about,
        inbox_id=ctx.inbox_id,
        created_at=ctx.tx.now(),
    )
    book.add(proposal)
    if ctx.chat.is_group:
        return _card(ctx.view, proposal)
    for chat in _editors_chats(ctx):
        view = View.of(ctx.tx, book, chat.language)
        ctx.tell(chat, view.stamped(_card(view, proposal), chat))
    told = ctx.say.text("proposal.sent", number=proposal.number, role=ctx.say(f"role.{ctx.role}"))
    return ctx.say.card("", told, *_content(ctx.view, proposal))


def check_still_applies(view: View, proposal: Proposal, plan: Plan) -> None:
    """Refuse a proposal whose command now means other chapters, or whose targets have changed."""
    meant, now = set(proposal.message.get("chapters", ())), _versions_of(plan)
    moved = meant and not meant & _chapters_of(plan)
    if moved or any(now.get(label) != version for label, version in proposal.message.get("versions", {}).items()):
        view = replace(view, book=view.book.visible_to(Audience(proposal.audience)))
        why = view.say.text("problem.proposal_outdated", number=proposal.number)
        decline = _buttons(view.say, proposal)[1:]
        raise Refusal(
            view.say.card("", why, *_content(view, proposal), buttons=decline, tone="warning").shown_to(
                view.book.audience
            )
        )


def _chapters_of(plan: Plan) -> set[int]:
    return {row.id for row in plan.targets if isinstance(row, Chapter)}


def _versions_of(plan: Plan) -> dict[str, int]:
    return {
        f"{row.__tablename__}:{row.id}": (row.current_version_id or 0)
        if isinstance(row, Chapter)
        else row.revision
        if isinstance(row, Entry)
        else 0
        for row in plan.targets
        if row
    }


def _editors_chats(ctx: ReadContext) -> list[Chat]:
    """Return the editors' private chats, for a proposal that was made in private. Failing those, a group."""
    editors = [person.id for person, role in members_of(ctx.tx, ctx.book.id).items() if role.covers(Role.EDITOR)]
    chats = [one for one in chats_of(ctx.tx, ctx.book.id) if is_served(one) and has_access(ctx.tx, one, ctx.book.id)]
    theirs = [chat for chat in reversed(chats) if chat.person_id in editors]
    one_each = {chat.person_id: chat for chat in theirs if chat.platform != WORKBENCH}
    # A page may not be opened for weeks, so it never takes the place of a chat.
    pages = [chat for chat in theirs if chat.platform == WORKBENCH]
    return (list(one_each.values()) or [chat for chat in chats if chat.is_group][:1]) + pages


def _content(view: View, proposal: Proposal) -> list[Text]:
    say, said = view.say, InboundMessage.model_validate(proposal.message)
    entry = find_entry(view.book, proposal.message["entry"] or 0)
    lines = [Text(text=in_words(say, proposal.message["key"], proposal.command, 1000), style="quote")]
    lines += [say.note("proposal.now", entry=entry.label, text=shorten(statement(view, entry), 300))] if entry else []
    lines += [say.note("proposal.quoted", text=shorten(said.quoted_text, 200))] if said.quoted_text else []
    return lines + [say.note("proposal.file", name=shorten(one.name, 60)) for one in said.attachments[:3]]


def _buttons(say: Translator, proposal: Proposal) -> tuple[Button, ...]:
    return (
        say.button("accept_proposal", f"/proposal accept P{proposal.number}", "primary"),
        say.button("decline_proposal", f"/proposal decline P{proposal.number}"),
    )


def _card(view: View, proposal: Proposal) -> Card:
    say = view.say
    return say.card(
        say("proposal.title", name=view.name_of(proposal.person_id), number=proposal.number),
        *_content(view, proposal),
        say.note("proposal.waits"),
        buttons=_buttons(say, proposal),
    )


def parse_show(request: Request) -> Call:
    page, rest = take_page(request.text)
    is_named = rest or request.text.strip()[:1] == "P"  # P2 is a proposal, and p2 a page
    return show_one(_take_number(request.text)[0]) if is_named else show(page)


def with_remark(action: Callable[[int | None, str], Call]) -> Parser:
    return lambda request: action(*_take_number(request.text))


def _take_number(text: str) -> tuple[int | None, str]:
    found = _NUMBER.match(plain(text))
    return (int(found[1]), rest_after(text, found.end())) if found else (None, text)


@query("proposals.show_one", reply="filtered")
def show_one(ctx: ReadContext, number: int | None = None) -> Card:
    """Show an open proposal in full."""
    return _card(ctx.view, _named(ctx, number))


@query("proposals.show", reply="filtered")
def show(ctx: ReadContext, page_number: int = 1) -> Card:
    """List the open proposals."""
    return _list_card(ctx.view, page_number)


def _list_card(view: View, page_number: int) -> Card:
    say, page = view.say, view.page_of(open_proposals(), page_number, "/proposals")
    items = [
        Item(
            text=f"P{one.number} {as_typed_here(say, one.message['key'], one.command, view.glance)}",
            note=f"{view.name_of(one.person_id)} · {view.when(one.created_at)}",
            buttons=(say.button("open", f"/proposals #{one.number}"),),
        )
        for one in page.items
    ]
    if not items:
        return say.card("", say.text("proposal.none"))
    return say.card(say("proposal.list"), *items, page.position, buttons=page.buttons)


def _named(ctx: ReadContext, number: int | None) -> Proposal:
    """Return the open proposal with this number or, with no number, the only one."""
    if number is None:
        waiting = ctx.book.all(open_proposals())
        if len(waiting) != 1:
            is_private = any(one.audience == Audience.FULL for one in waiting)
            raise Refusal(_list_card(ctx.view, 1).shown_to(Audience.FULL if is_private else Audience.READER))
        return waiting[0]
    proposal = find_proposal(ctx.book, number)
    if proposal is None:
        raise UserError("no_such_proposal", number=number)
    if proposal.status != ProposalStatus.OPEN:
        name, outcome = ctx.view.name_of(proposal.decider_id), ctx.say(f"proposal.status.{proposal.status}")
        raise UserError("proposal_decided", number=proposal.number, name=name, outcome=outcome)
    return proposal


@mutation("proposals.accept", Role.EDITOR, proposable=False, reply="public")
def accept(ctx: ReadContext, number: int | None = None, remark: str = "") -> Plan:
    """Accept a proposal and run its command. If the command is refused, the proposal stays open."""
    proposal = _named(ctx, number)

    def apply(ctx: WriteContext) -> Card:
        ctx.accepted = proposal
        return _decide(ctx, proposal, ProposalStatus.ACCEPTED, remark)

    return Plan(apply)


@mutation("proposals.decline", Role.EDITOR, proposable=False, reply="public")
def decline(ctx: ReadContext, number: int | None = None, remark: str = "") -> Plan:
    """Decline a proposal, and tell its proposer."""
    proposal = _named(ctx, number)
    return Plan(lambda ctx: _decide(ctx, proposal, ProposalStatus.DECLINED, remark))


def _decide(ctx: WriteContext, proposal: Proposal, status: ProposalStatus, remark: str) -> Card:
    proposal.status, proposal.decider_id = status, ctx.person.id
    said = InboundMessage.model_validate(proposal.message)
    if said.chat_key != ctx.chat.key:
        origin = ctx.tx.get_one(Chat, said.chat_key)
        view = View.of(ctx.tx, ctx.book, origin.language)
        ctx.tell(origin, view.stamped(_outcome(view, proposal, remark).shown_to(Audience.READER), origin), said.thread)
    return _outcome(ctx.view, proposal, remark)


def _outcome(view: View, proposal: Proposal, remark: str) -> Card:
    names = {"name": view.name_of(proposal.decider_id), "proposer": view.name_of(proposal.person_id)}
    told = view.say.text(f"proposal.{proposal.status}", number=proposal.number, **names)
    return view.say.card("", told, Text(text=shorten(remark, 300), style="quote") if remark else None)
