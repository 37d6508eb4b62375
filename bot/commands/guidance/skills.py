"""Listing, installing, editing and switching skills."""

import re
from typing import Literal

from bot.actions import Call, Plan, mutation, query
from bot.cards import Card, Document, Item, Text
from bot.commands.command import Request
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import plain, rest_after, take_page, take_replacement
from core.book.changesets import Changes
from core.book.details import SkillDetails
from core.book.tables.entries import Entry, Status, Subkind
from core.llm.prompts.labels import LABELS
from core.memory.guidance import skills
from core.memory.guidance.files import guidance_of
from core.memory.guidance.skills import Skill, skill_in
from core.text.errors import UserError
from core.text.strings import length_of, letters_of

_ACTION = re.compile(
    r"(?:(?P<install>install\b|安装)|(?P<enable>(?:enable|on)\b|启用)|(?P<disable>(?:disable|off)\b|停用)|(?P<remove>remove\b|删除))"
)
_EDIT = re.compile(r"(?:(?<!\s)\s++)?(?==|换成|替换|replace\b)")


def parse(request: Request) -> Call:
    page, text = take_page(request.text) if len(request.text) < 20 else (1, request.text)
    verb = _ACTION.match(plain(text[:20]))
    rest = rest_after(text, verb.end()) if verb else text
    if not rest:
        return add(request.enclosed) if request.enclosed else show_all(page)
    if rest.startswith(("---", "———")):
        return add(rest)
    name, *replacement = _EDIT.split(rest, maxsplit=1)
    if replacement:
        return edit(name, request.with_enclosed(take_replacement(replacement[0]) or ""))
    if verb is None:
        return show(name)
    return switch(name, "remove" if verb["remove"] else "disable" if verb["disable"] else "enable")


@mutation("skills.add")
def add(ctx: ReadContext, text: str) -> Plan:
    """Install a skill from the text of its SKILL.md."""
    return _install(skills.parse_skill(text))


@mutation("skills.edit")
def edit(ctx: ReadContext, name: str, text: str) -> Plan | Call:
    """Replace an installed skill's text. Text without front matter replaces only the body."""
    if (entry := skills.installed(ctx.book, name)) is None:
        return show(name)
    if not text:
        raise Usage
    former = skill_in(entry)
    front_matter = "" if text.startswith("---") else former.as_text().removesuffix(former.body)
    return _install(skills.parse_skill(front_matter + text), entry)


@mutation("skills.switch")
def switch(ctx: ReadContext, name: str, verb: Literal["enable", "disable", "remove"]) -> Plan:
    """Enable, disable or remove a skill. Enabling a built-in one installs it."""
    if (entry := skills.installed(ctx.book, name)) is None:
        if verb != "enable":
            raise UserError("no_such_skill", name=name[:40])
        return _install(_in_library(ctx, name))

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("skill", name=skill_in(entry).name) as changes:
            if verb == "remove":
                changes.update(entry, status=Status.ARCHIVED)
            else:
                skills.set_enabled(changes, entry, verb != "disable")
        return _done(ctx, changes, skill_in(entry), verb)

    return Plan(apply, [entry])


def _in_library(ctx: ReadContext, name: str) -> Skill:
    """Find a built-in skill by its name in either language, and return it in the book's."""
    for index, one in enumerate(skills.library(ctx.book.language)):
        if letters_of(name) in (letters_of(skills.library(code)[index].name) for code in LABELS.phrases):
            return one
    raise UserError("no_such_skill", name=name[:40])


def _install(new: Skill, replaces: Entry | None = None) -> Plan:
    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("skill", name=new.name) as changes:
            entry = skills.install(changes, new, replaces)
        return _done(ctx, changes, new, "install" if SkillDetails.of(entry).enabled else "disable")

    return Plan(apply, [replaces])


def _scope(ctx: ReadContext, one: Skill) -> str:
    steps = ctx.say.listed([LABELS.say(ctx.chat.language, f"agent.{step}") for step in one.steps])
    return ctx.say("skill.scope_first" if one.first_chapters else "skill.scope", steps=steps, count=one.first_chapters)


def _done(ctx: ReadContext, changes: Changes, one: Skill, verb: str) -> Card:
    say, budget = ctx.say, skills.skill_budget(ctx.book.language)
    over = verb == "install" and length_of(one.body, ctx.book.language) > budget
    undo = say.undo_button(changes.changeset)
    return say.card(
        "",
        say.text(f"skill.done.{verb}", name=one.name, scope=_scope(ctx, one)),
        say.text("skill.over", budget=ctx.view.length(budget)) if over else None,
        buttons=(undo, say.button("skills", "/skill")),
        tone="success",
    )


def _next_verb(entry: Entry | None) -> str:
    return "install" if entry is None else "disable" if SkillDetails.of(entry).enabled else "enable"


@query("skills.list")
def show_all(ctx: ReadContext, page_number: int = 1) -> Card:
    """List the installed skills, then the other built-in ones."""
    say, own = ctx.say, {skill_in(entry).name: entry for entry in guidance_of(ctx.book, Subkind.SKILL)}
    offered = [one for one in skills.library(ctx.book.language) if one.name not in own]
    page = ctx.view.page([*map(skill_in, own.values()), *offered], page_number, "/skill")
    items = []
    for one in page.items:
        verb = _next_verb(own.get(one.name))
        note = " · ".join(filter(None, (say(f"skill.state.{verb}"), one.description)))
        items.append(
            Item(
                text=one.name,
                note=note,
                buttons=(
                    say.button("open", f"/skill {one.name}"),
                    say.button(f"skill_{verb}", f"/skill {verb} {one.name}"),
                ),
            )
        )
    return say.card(say("skill.title"), *items, page.position, say.note("skill.hint"), buttons=page.buttons)


@query("skills.show")
def show(ctx: ReadContext, name: str) -> Card:
    """Show a skill's text."""
    entry = skills.installed(ctx.book, name)
    one = skill_in(entry) if entry else _in_library(ctx, name)
    say, verb = ctx.say, _next_verb(entry)
    return say.card(
        one.name,
        Text(text=f"{say(f'skill.state.{verb}')} · {_scope(ctx, one)}", style="note"),
        Document(file_name="SKILL.md", text=one.as_text()),
        say.note("skill.edit_hint", name=one.name) if entry else None,
        buttons=(
            say.button(f"skill_{verb}", f"/skill {verb} {one.name}", "primary"),
            say.button("skill_remove", f"/skill remove {one.name}", "danger") if entry else None,
        ),
    )
