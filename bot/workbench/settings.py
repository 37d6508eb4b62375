"""Views of a book's settings. Where the chat has a card for one, the page shows that card."""

from bot.commands.guidance.files import digest_of
from bot.views.billing import budget_card, cost_card
from bot.views.schedules import schedules_card
from bot.views.style import style_card
from bot.workbench.context import ViewContext, ViewQuery
from bot.workbench.memory import described
from core.agents.approval import is_required
from core.book import members as membership
from core.book.details import SkillDetails
from core.book.tables.entries import LATEST, Subkind
from core.book.tables.workspaces import Role
from core.db.base import Json
from core.memory.guidance import files as guidance
from core.memory.guidance import skills as skill_store
from core.memory.guidance.personal import personal_note
from core.memory.preferences import preferences_at
from core.tasks.billing.caps import caps_of
from core.tasks.schedules.due_times import schedules_of


def files(context: ViewContext, _: ViewQuery) -> Json:
    book, found = context.book, []
    for name in (*guidance.STANDARD, guidance.USER, *guidance.note_names(book)):
        own = name == guidance.USER
        text = personal_note(context.view.tx, context.person.id) if own else guidance.read_file(book, name)
        about = name.removesuffix(".md").lower() if own or name in guidance.STANDARD else "note"
        if own or context.role != Role.READER:
            found.append(
                {
                    "name": name,
                    "about": context.say(f"file.about.{about}"),
                    "text": text,
                    "digest": digest_of(text),
                    "budget": guidance.budget_of(name, book.language),
                }
            )
    return {"files": found}


def rules(context: ViewContext, _: ViewQuery) -> Json:
    today_and_ahead = (one for moment in (context.now, LATEST) for one in preferences_at(context.book, moment))
    return {"entries": described(context, list(dict.fromkeys(today_and_ahead)))}


def style(context: ViewContext, _: ViewQuery) -> Json:
    return {"card": context.card(style_card(context.view))}


def skills(context: ViewContext, _: ViewQuery) -> Json:
    installed = [(skill_store.skill_in(one), one) for one in guidance.guidance_of(context.book, Subkind.SKILL)]
    states = [(skill, "enabled" if SkillDetails.of(entry).enabled else "disabled") for skill, entry in installed]
    names = {skill.name for skill, _ in installed}
    states += [(one, "offered") for one in skill_store.library(context.book.language) if one.name not in names]
    return {
        "skills": [
            {"name": one.name, "description": one.description, "body": one.body, "state": state}
            for one, state in states
        ]
    }


def members(context: ViewContext, _: ViewQuery) -> Json:
    people = membership.members_of(context.view.tx, context.book.id)
    return {
        "members": [
            {"id": one.id, "name": context.view.name_of(one.id), "role": role, "operator": one.operator}
            for one, role in people.items()
        ],
        "roles": [[role, context.say(f"role.{role}")] for role in reversed(Role)],
        "newcomers": membership.newcomers_role(context.book.workspace),
        "approval": is_required(context.book),
    }


def budget(context: ViewContext, _: ViewQuery) -> Json:
    view, settings = context.view, context.settings
    cards = (budget_card(view, settings, None), cost_card(view, settings, "all", None, None))
    return {
        "cards": [context.card(card.model_copy(update={"buttons": ()})) for card in cards],
        "caps": {scope: {"money": cap.money, "tokens": cap.tokens} for scope, cap in caps_of(context.book).items()},
        "currency": settings.money.currency,
    }


def schedules(context: ViewContext, _: ViewQuery) -> Json:
    return {
        "card": context.card(schedules_card(context.view, schedules_of(context.book), context.settings.money.currency))
    }
