"""Schedules in words, so that a person can see how they were understood."""

import re

from bot.cards import Button, Card, Item, Text
from bot.locales import PHRASES
from bot.sums import take_cap
from bot.views.amounts import cap_in_words
from bot.views.view import View
from core.agents.approval import is_required
from core.agents.runs import moving, unfinished_chapters
from core.memory.journal import local_time
from core.tasks.billing.caps import caps_of
from core.tasks.schedules.due_times import schedules_of
from core.tasks.schedules.quiet_hours import quiet_hours
from core.tasks.schedules.tables import Schedule, ScheduleStatus
from core.text.strings import shorten

_PLAIN_CRON = re.compile(r"(\d+) (\d+) (\*|\d+) \* (\*|[0-6](?:,[0-6])*|1-5)")
_HOURLY = re.compile(r"0 \*(?:/(1|2|3|4|6|8|12))? \* \* \*")
_NAMED_DAYS = {"*": "daily", "1,2,3,4,5": "weekdays", "1-5": "weekdays", "0,6": "weekends"}


def moment_in_words(view: View, moment: float) -> str:
    then, today = local_time(view.book, moment), local_time(view.book, view.book.now()).date()
    key = {0: "today", 1: "tomorrow"}.get((then.date() - today).days, "other")
    date = f"{then:%m-%d}" if (then.date() - today).days < 300 else f"{then:%Y-%m-%d}"
    weekday = view.say(f"schedule.weekday.{then.isoweekday() % 7}")
    return view.say(f"schedule.moment.{key}", date=date, weekday=weekday, time=f"{then:%H:%M}")


def _repeats(view: View, cron: str) -> str:
    say, plain = view.say, _PLAIN_CRON.fullmatch(cron)
    if hourly := _HOURLY.fullmatch(cron):
        return say("schedule.repeats.hours" if hourly[1] else "schedule.repeats.hourly", count=hourly[1])
    if plain is None or "*" not in (plain[3], plain[4]):
        return say("schedule.repeats.cron", cron=cron)
    key = "monthly" if plain[3] != "*" else _NAMED_DAYS.get(plain[4], "weekly")
    days = sorted(plain[4].split(","), key=lambda day: day == "0") if key == "weekly" else []
    named = say.listed([say(f"schedule.weekday.{day}") for day in days])
    return say(f"schedule.repeats.{key}", day=plain[3], days=named, time=f"{int(plain[2]):02}:{int(plain[1]):02}")


def _what(view: View, schedule: Schedule) -> str:
    first, count = schedule.first_chapter, schedule.chapters
    key = ("range" if first else "count") if count > 1 else "chapter" if first else "next"
    return view.say(f"schedule.writes.{key}", count=count, first=first, last=(first or 0) + count - 1)


def _headline(view: View, schedule: Schedule) -> str:
    if schedule.cron:
        when = _repeats(view, schedule.cron)
    else:
        when = moment_in_words(view, schedule.due_at or 0) if _is_ahead(view, schedule) else view.say("schedule.now")
    return view.say("schedule.line", when=when, what=_what(view, schedule))


def _is_ahead(view: View, schedule: Schedule) -> bool:
    return (schedule.due_at or 0) > view.book.now()


def _next(view: View, schedule: Schedule) -> str:
    if schedule.status == ScheduleStatus.PAUSED:
        return view.say("schedule.is_paused")
    if not schedule.cron:
        return view.say("schedule.once")
    return view.say("schedule.next", when=moment_in_words(view, schedule.due_at or 0))


def in_brief(view: View, schedule: Schedule) -> str:
    return f"{_headline(view, schedule)} · {_next(view, schedule)}"


def _buttons(view: View, schedule: Schedule) -> tuple[Button, ...]:
    action = "resume" if schedule.status == ScheduleStatus.PAUSED else "pause"
    return tuple(view.say.button(f"{one}_schedule", f"/schedule {one} {schedule.number}") for one in (action, "remove"))


def quiet_in_words(view: View) -> str:
    hours = quiet_hours(view.book)
    return (
        view.say("quiet.hours", start=f"{hours[0]:%H:%M}", end=f"{hours[1]:%H:%M}") if hours else view.say("quiet.none")
    )


def _zone(view: View) -> str:
    """Name the time zone: 北京时间 reads better than Asia/Shanghai. In English the zone's own name will do."""
    zone = view.book.workspace.time_zone
    called = PHRASES.phrases["zh"].get(f"zone.called.{zone}") if view.say.language == "zh" else None
    return view.say("zone.by_place", place=called.split("|")[0]) if called else view.say("zone.by_name", zone=zone)


def _at_the_same_time(view: View, schedule: Schedule) -> Schedule | None:
    """Find another schedule set for the same time: 今晚写三章 after 今晚写五章 seldom means eight."""
    others = (one for one in schedules_of(view.book) if one is not schedule and one.status == ScheduleStatus.ACTIVE)
    return next((one for one in others if abs(_next_moment(view, one) - _next_moment(view, schedule)) < 60), None)


def _next_moment(view: View, schedule: Schedule) -> float:
    return max(schedule.due_at or 0, view.book.now())


def schedule_card(view: View, schedule: Schedule, currency: str, title: str, *notes: Text | None) -> Card:
    say, (cap, instruction) = view.say, take_cap(schedule.terms)
    capped = "schedule.cap" if schedule.cron else "schedule.cap_once"
    other = _at_the_same_time(view, schedule)
    frozen = any(one.is_zero for one in caps_of(view.book).values())
    return say.card(
        say(f"schedule.{title}", number=schedule.number),
        Text(text=in_brief(view, schedule)),
        say.text(capped, cap=cap_in_words(say, cap, currency)) if cap else say.text("schedule.no_cap"),
        say.text("schedule.instruction", text=shorten(instruction, 200)) if instruction else None,
        say.text("schedule.same_time", number=other.number, what=_what(view, other)) if other else None,
        say.text("schedule.frozen") if frozen else None,
        say.text("schedule.approval") if schedule.chapters > 1 and is_required(view.book) else None,
        say.note("schedule.how", quiet=quiet_in_words(view), zone=_zone(view)),
        *notes,
        buttons=(
            say.button("remove_other_schedule", f"/schedule remove {other.number}", number=other.number)
            if other
            else None,
            *_buttons(view, schedule),
            say.button("schedules", "/schedule"),
        ),
        tone="warning" if other or frozen else "success",
    )


def schedules_card(view: View, schedules: list[Schedule], currency: str) -> Card:
    say, items = view.say, []
    for one in schedules:
        cap, instruction = take_cap(one.terms)
        notes = (
            _next(view, one),
            say("schedule.capped", cap=cap_in_words(say, cap, currency)) if cap else "",
            shorten(instruction, 30),
            view.name_of(one.person_id),
            say.problem(one.problem),
        )
        text = f"{one.number}. {_headline(view, one)}"
        items.append(Item(text=text, note=" · ".join(filter(None, notes)), buttons=_buttons(view, one)))
    # A schedule for one night leaves the list as it begins, which is just when somebody comes to stop it.
    writing = moving(unfinished_chapters(view.book))
    return say.card(
        say("schedule.title"),
        *items,
        None if items else say.text("schedule.none"),
        say.text("schedule.still_writing") if writing else None,
        say.note("schedule.zone", quiet=quiet_in_words(view), zone=_zone(view)),
        buttons=(say.button("cancel", "/cancel") if writing else None,),
    )
