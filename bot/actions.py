"""Queries and mutations: everything that a person can ask for, with typed arguments and declared rights.

A slash command, a button and the workbench all come to a `Call`, which `bot.dispatch` authorizes and runs.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Concatenate, Generic, Literal, ParamSpec

from bot.cards import Card
from bot.context import ReadContext, WriteContext
from core.book.tables.entries import Entry
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter
from core.book.tables.workspaces import Role

P = ParamSpec("P")
# What an action is about. One about a chat takes no role in a private chat, and one about a person takes none at all.
Scope = Literal["book", "chat", "person"]
# What a request's own cap covers: the tasks that it starts, those under way too, or whatever the action stores it for.
CapUse = Literal["new", "ongoing", "stored"]
# Who may see an action's reply, where a chat has a reader.
# "full": only writers, since it is made from the whole book.
# "filtered": anybody, since it is made from the book as the chat may see it.
# "public": anybody, since it says nothing of the story, though it may read the whole book. A card that does
# say something of it names its own audience.
ReplyKind = Literal["full", "filtered", "public"]


class Confirmation(Enum):
    """What it takes to run an action that a model inferred from plain words."""

    NONE = auto()  # it changes nothing that matters, and costs a small call at most
    OWN_WORDS = auto()  # it stores a statement and can be undone: it runs if the statement is the sender's
    CHOICE = auto()  # it takes one of several things and can be undone: it runs if the last card offers that one
    ASK = auto()  # it is costly or destructive: the sender confirms it


@dataclass(frozen=True)
class Plan:
    """A change that has been checked and not yet made."""

    apply: Callable[[WriteContext], Card | None]
    # The rows that it was resolved against. A proposal lapses if they change while it waits.
    targets: Sequence[Entry | Chapter | Changeset | None] = ()
    # The role that this particular change takes, where that is the mutation's `higher_role`.
    role: Role | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Action(Generic[P]):
    name: str
    function: Callable[Concatenate[ReadContext, P], object]
    role: Role
    scope: Scope
    reply: ReplyKind

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> "Call":
        """Return a call of this action. Nothing runs until it is dispatched."""
        arguments = inspect.signature(self.function).bind(None, *args, **kwargs).arguments
        return Call(self, dict(list(arguments.items())[1:]))


@dataclass(frozen=True, eq=False, kw_only=True)
class Query(Action[P]):
    """An action that only reads."""

    function: Callable[Concatenate[ReadContext, P], Card | None]


@dataclass(frozen=True, eq=False, kw_only=True)
class Mutation(Action[P]):
    """An action that may change something.

    Its function only reads. It returns a `Plan`, a `Card` when there is nothing to change or a question to ask first,
    or a `Call` when the book's state makes this another action.
    """

    function: Callable[Concatenate[ReadContext, P], "Plan | Card | Call"]
    # The role that some of its plans take.
    higher_role: Role | None
    confirmation: Confirmation
    # Asked for by somebody whose role is too low, it goes to the editors as a proposal.
    proposable: bool
    when_archived: bool
    # It gives the chat another book.
    switches_book: bool
    cap: CapUse


@dataclass(frozen=True)
class Call:
    action: Action[...]
    arguments: Mapping[str, Any]

    @property
    def confirmation(self) -> Confirmation:
        return self.action.confirmation if isinstance(self.action, Mutation) else Confirmation.NONE


def query(
    name: str, role: Role = Role.READER, *, scope: Scope = "book", reply: ReplyKind = "full"
) -> Callable[[Callable[Concatenate[ReadContext, P], Card | None]], Query[P]]:
    return lambda function: Query(name=name, function=function, role=role, scope=scope, reply=reply)


def mutation(
    name: str,
    role: Role = Role.WRITER,
    *,
    higher_role: Role | None = None,
    scope: Scope = "book",
    confirmation: Confirmation = Confirmation.ASK,
    proposable: bool = True,
    when_archived: bool = False,
    switches_book: bool = False,
    cap: CapUse = "new",
    reply: ReplyKind = "full",
) -> Callable[[Callable[Concatenate[ReadContext, P], Plan | Card | Call]], Mutation[P]]:
    return lambda function: Mutation(
        name=name,
        function=function,
        role=role,
        higher_role=higher_role,
        scope=scope,
        confirmation=confirmation,
        proposable=proposable,
        when_archived=when_archived,
        switches_book=switches_book,
        cap=cap,
        reply=reply,
    )
