"""Who is in a book, in what role, and under what name."""

import re

from bot.actions import Call, Confirmation, Plan, mutation, query
from bot.cards import Card, Item, Text
from bot.commands.command import Request
from bot.context import ReadContext, Usage, WriteContext
from bot.locales import PHRASES
from bot.parsing import plain
from core.book import members
from core.book.directory import person_for, person_ids_of, workspaces_of
from core.book.tables.audience import Audience
from core.book.tables.workspaces import Person, Role
from core.text.errors import UserError
from core.text.strings import letters_of, shorten

MAX_NAME = 30
_OFF_THE_BOOK, _LEFT, _INSIDER = "none", "left", "insider"
_ROLE_MEANT = {_OFF_THE_BOOK: None, _LEFT: None, _INSIDER: Role.READER}
_BY_NUMBER = re.compile(r"u(\d{1,15})")
_BETWEEN = " \t\n,;、。:"


def _role_words() -> dict[str, str]:
    return {
        word: role
        for role in (*Role, *_ROLE_MEANT)
        for language in PHRASES.phrases
        for word in PHRASES.say(language, f"member.words.{role}").split("|")
    }


@query("members.show", reply="public")
def show(ctx: ReadContext, page_number: int = 1) -> Card:
    """List the book's members and their roles."""
    say, view, workspace = ctx.say, ctx.view, ctx.book.workspace
    listed = [
        (one, say("member.insider" if members.is_insider(workspace, one) else f"role.{role}"))
        for one, role in members.members_of(ctx.tx, workspace.id).items()
    ]
    if ctx.role == Role.OWNER:
        listed += [(one, say("member.removed")) for one in members.removed_from(ctx.tx, workspace.id)]
    page = view.page(listed, page_number, "/members")
    return say.card(
        say("member.title", book=say.title_of(workspace)),
        *(Item(text=view.name_of(one.id), note=f"{role} · U{one.id}") for one, role in page.items),
        page.position,
        say.note("member.newcomers", role=say(f"role.{members.newcomers_role(workspace)}")),
        say.note("member.unreported", hours=members.ELSEWHERE_HOURS) if members.is_unreported(ctx.chat) else None,
        say.note("member.hint"),
        buttons=page.buttons,
    )


def parse_roles(request: Request) -> Call:
    """Parse one or several assignments, as in "@阿青 能审稿，@小周 只能提建议"."""
    if not request.text:
        return show()
    words, text = _role_words(), plain(request.text)
    # A name may hold a role's word, as 编辑小王 does, so a role is what ends a clause.
    ends = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    clause = re.compile(
        rf"[{_BETWEEN}]*+(.+?)\s*+(?:是|当|做|为|设为|改为|改成|\bis\b|\bas\b)?\s*+(?:\ban?\b)?\s*+({ends})(?=$|\s*[,;、。.@\n])\.?"
    )
    roles, at = list[tuple[str, str]](), 0
    while text[at:].strip(_BETWEEN):
        found = clause.match(text, at)
        if found is None:
            raise Usage
        named = [name.strip(_BETWEEN + "和") for name in found[1].split("@")]
        roles += [(name, words[found[2]]) for name in named if name]
        at = found.end()
    if not roles:
        raise Usage
    return set_roles(roles)


@mutation("members.set_roles", Role.OWNER, when_archived=True, reply="public")
def set_roles(ctx: ReadContext, roles: list[tuple[str, str]]) -> Plan:
    """Give each named person a role.

    "none" takes them off the book, "left" says that they left its groups, and "insider" makes them a reader from whom
    those groups hide nothing.
    """

    def apply(ctx: WriteContext) -> Card:
        say, lines = ctx.say, [_give(ctx, name, role) for name, role in roles]
        ctx.tx.announce(members.TOPIC, ctx.book.id)
        note = say.note("member.reader_here") if ctx.chat.is_group and ctx.audience == Audience.READER else None
        return say.card("", *lines, note, buttons=(say.button("members", "/members"),), tone="success")

    return Plan(apply)


def _give(ctx: WriteContext, name: str, word: str) -> Text | Item:
    say, workspace = ctx.say, ctx.book.workspace
    given = _ROLE_MEANT[word] if word in _ROLE_MEANT else Role(word)
    if name in (
        one for language in PHRASES.phrases for one in PHRASES.say(language, "member.words.newcomers").split("|")
    ):
        if word == _INSIDER or given not in (Role.READER, Role.WRITER, Role.EDITOR):
            raise UserError("newcomers_role")
        members.set_newcomers_role(workspace, given)
        opens = members.is_unreported(ctx.chat) and not members.has_a_reader(ctx.tx, workspace, ctx.chat)
        return say.text("member.newcomers_trusted" if opens else "member.newcomers_set", role=say(f"role.{given}"))
    person = _person_named(ctx, name)
    if person.operator and given != Role.OWNER:
        raise UserError("operator_role")
    members.set_role(ctx.tx, workspace, person, given, ctx.chat, is_here=f"@{name}" in plain(ctx.incoming.text))
    if word == _LEFT:
        members.see_off(ctx.tx, workspace, person)
    members.set_insider(workspace, person, on=word == _INSIDER)
    told = say(f"member.now.{word}", name=ctx.view.name_of(person.id))
    if word == Role.READER and ctx.chat.is_group:
        return Item(text=told, buttons=(say.button("insider", f"/role U{person.id} {_INSIDER}"),))
    if given is None and ctx.chat.is_group and person in members.readers_in(ctx.tx, workspace, ctx.chat):
        return Item(text=told, buttons=(say.button("has_left", f"/role U{person.id} {_LEFT}"),))
    return Text(text=told)


def _person_named(ctx: ReadContext, name: str) -> Person:
    """Find a person by a mention, or among the members by name, platform id or number."""
    incoming, wanted = ctx.incoming, letters_of(name)
    mentioned = [one.user for one in incoming.mentions if letters_of(one.name) == wanted]
    found = [person_for(ctx.tx, incoming.platform, incoming.app, user) for user in dict.fromkeys(mentioned)]
    known = {*members.members_of(ctx.tx, ctx.book.id), *members.readers_in(ctx.tx, ctx.book.workspace, ctx.chat)}
    known.update(members.removed_from(ctx.tx, ctx.book.id))
    number = _BY_NUMBER.fullmatch(name)
    found = found or [one for one in known if number and one.id == int(number[1])]
    found = found or [one for one in known if wanted and letters_of(ctx.view.name_of(one.id)) == wanted]
    ids = person_ids_of(ctx.tx, name)
    found = found or [one for one in known if one.id in ids]
    if len(found) != 1:
        raise UserError("ambiguous_person" if found else "no_such_person", name=shorten(name, MAX_NAME))
    return found[0]


@mutation("members.rename_self", Role.READER, confirmation=Confirmation.OWN_WORDS, when_archived=True, reply="public")
def call_me(ctx: ReadContext, name: str) -> Plan:
    """Set the name under which the sender is shown."""
    name = " ".join(name.strip('“”"@').split())
    if not name:
        raise Usage
    if len(name) > MAX_NAME:
        raise UserError("name_too_long", limit=MAX_NAME)
    books = [ctx.book.workspace, *workspaces_of(ctx.tx, ctx.person)]  # the name shows in all of them
    others = {one for book in books for one in members.members_of(ctx.tx, book.id)} - {ctx.person}
    if any(letters_of(ctx.view.name_of(one.id)) == letters_of(name) for one in others):
        raise UserError("name_is_a_members", name=name)

    def apply(ctx: WriteContext) -> Card:
        ctx.person.name, ctx.person.name_chosen = name, True
        return ctx.say.card("", ctx.say.text("member.named", name=name), tone="success")

    return Plan(apply)
