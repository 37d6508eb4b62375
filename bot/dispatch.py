"""Running one command: parse it, resolve it, authorize it and apply it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from bot import chats
from bot.actions import Action, Call, Confirmation, Mutation, Plan, Query
from bot.cards import Card
from bot.command_text import command_in, parsed, refusals_explained
from bot.commands import caps
from bot.commands.books.afresh import ask_first
from bot.commands.command import QUOTE_MARK, Command, Request
from bot.commands.team import proposals
from bot.commands.team.approval import release
from bot.context import ReadContext, Refusal, Usage, WriteContext
from bot.inbound import InboundMessage
from bot.material import enclosed_text, prose_carried, quotes_our_card, with_prose
from bot.parsing import take_chapters, take_page
from bot.permissions import Decision, authorize, role_needed
from bot.views.transfer_notes import told
from core.agents.approval import is_required
from core.agents.revision.repeated_requests import TIMES, repeated_correction
from core.book.directory import is_on_the_page
from core.book.long_changes import fully_imported, whole
from core.book.members import role_of
from core.book.scope import Book
from core.book.tables.audience import Audience
from core.book.tables.team import Proposal
from core.book.tables.workspaces import Role
from core.ops.backup.epochs import current_epoch
from core.text.errors import UserError

# The mutations that finish or undo an import, or leave the story alone.
_WHILE_HALF_IMPORTED = ("import.", "tasks.", "history.undo", "book.", "members.", "link.", "web.", "cards.", "budget.")


@dataclass(frozen=True)
class Reply:
    card: Card
    # The message that it takes the place of.
    replaces: str = ""
    # What a chat with a reader is shown instead.
    for_readers: Card | None = None


def dispatch(ctx: WriteContext, text: str) -> list[Reply]:
    """Run a command's text. Only an action that may do so reads beyond what the chat can see."""
    ctx.book = ctx.visible_book
    try:
        replies = _dispatch(ctx, text)
        if lost := told(ctx.say, ctx.dropped):
            replies.insert(0, Reply(ctx.say.card("", *lost)))
        return replies
    except Refusal as refusal:  # its buttons may carry the file's text on
        raise Refusal(refusal.card.ending_with(*told(ctx.say, ctx.dropped))) from None
    finally:
        ctx.book, ctx.dropped = ctx.book.visible_to(Audience.FULL), {}


def _dispatch(ctx: WriteContext, text: str) -> list[Reply]:
    typed, _, carried = text.partition(QUOTE_MARK)
    command, arguments = command_in(ctx.say, text)
    request = Request(arguments, carried or ctx.incoming.quoted_text)
    # People reply to a message without meaning it as material, so only a typed or confirmed command takes it.
    if command.takes_enclosures and (carried or text == ctx.incoming.text):
        # A card of ours may hold the ending, which no draft must see.
        ours = command.instructs and quotes_our_card(ctx, request.quoted)
        request = replace(request, enclosed=enclosed_text(ctx, "" if ours else request.quoted))
    if command.takes_prose:
        request = with_prose(ctx, typed, request.quoted)
        arguments = request.text
    with refusals_explained(ctx, command), prose_carried(command, request.prose):
        call = command.call_for(caps.take_terms(ctx, command, request))
    if not (found := _find_their_book(ctx, call)):
        return _replies(ctx, command, call, text, arguments)
    try:
        with ctx.tx.begin_nested():
            return [found, *_replies(ctx, command, call, text, arguments)]
    except Refusal as refusal:  # the book stays open here, or its card could not be shown
        return [found, Reply(refusal.card)]


def execute(ctx: WriteContext, call: Call, propose: Callable[[Plan], Card]) -> Card | None:
    """Run a call with the sender's rights. A plan that is beyond them goes to `propose`, if it may be proposed."""
    action = call.action
    check_rights(ctx, action, None)
    if isinstance(action, Mutation) and _is_from_before_a_restore(ctx):
        raise UserError("card_before_restore")
    if isinstance(action, Mutation) and action.scope == "book" and not action.name.startswith(_WHILE_HALF_IMPORTED):
        fully_imported(ctx.book)
    ctx.book = ctx.book.visible_to(_reads_as(ctx, action))
    if ctx.role == Role.READER and isinstance(action, Query) and action.reply == "full":
        raise UserError("for_writers")
    with _audience_declared(ctx, action):
        card = _run(ctx, call, propose)
    return card and _as_declared(card, action)


def _as_declared(card: Card, action: Action[...]) -> Card:
    """Mark a public action's card as being for anybody, unless the card itself says who it is for."""
    return card.shown_to(card.audience or Audience.READER) if action.reply == "public" else card


def _reads_as(ctx: ReadContext, action: Action[...]) -> Audience:
    """Return whose view of the book an action gets. What a reader proposes is resolved against what readers see."""
    if ctx.role == Role.READER:
        acts = action.reply == "public" and isinstance(action, Mutation) and action.role == Role.READER
        return Audience.FULL if acts or action.scope != "book" else Audience.READER
    return ctx.audience if action.reply == "filtered" and isinstance(action, Mutation) else Audience.FULL


@contextmanager
def _audience_declared(ctx: ReadContext, action: Action[...]) -> Iterator[None]:
    """Say who may see a refusal. An error is for anybody, unless it names something from the whole book."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(_as_declared(refusal.card, action)) from None
    except UserError as error:
        names_something = any(isinstance(value, str) for value in error.details.values())
        if action.reply == "public" or ctx.book.audience == ctx.audience or not names_something:
            raise
        raise Refusal(ctx.say.problem_card(error)) from None


def _run(ctx: WriteContext, call: Call, propose: Callable[[Plan], Card]) -> Card | None:
    action = call.action
    result = action.function(ctx, **call.arguments)
    if isinstance(result, Call):
        return execute(ctx, result, propose)
    if not (isinstance(result, Plan) and isinstance(action, Mutation)):
        assert result is None or isinstance(result, Card)
        return result
    decision, say = check_rights(ctx, action, result), ctx.say
    if decision is Decision.READ_ONLY:
        why = say.text("archive.read_only", book=say.title_of(ctx.book.workspace))
        refusal = say.card("", why, buttons=(say.button("unarchive", "/unarchive"),), tone="warning")
        raise Refusal(refusal.shown_to(Audience.READER))
    if decision is Decision.PROPOSE:
        ctx.book = ctx.visible_book if action.reply == "public" else ctx.book
        return propose(result)
    if ctx.proposal:
        proposals.check_still_applies(ctx.view, ctx.proposal, result)
    card = caps.apply_under_cap(ctx, result, action.cap)
    if is_required(ctx.book):  # an undo or a removal may end the wait as well as an approval
        release(ctx)
    return card


def _is_from_before_a_restore(ctx: ReadContext) -> bool:
    # The page shows only the cards that the database holds, and those were restored with the book.
    return ctx.incoming.kind == "click" and not is_on_the_page(ctx.chat) and ctx.incoming.epoch != current_epoch(ctx.tx)


def check_rights(ctx: ReadContext, action: Action[...], plan: Plan | None) -> Decision:
    in_group, say = ctx.chat.is_group, ctx.say
    decision = authorize(ctx.role, action, plan, in_group=in_group, archived=bool(ctx.book.workspace.archived_at))
    if decision is Decision.DENY:
        needed = role_needed(action, plan, in_group=in_group)
        raise UserError("not_allowed", needed=say(f"role.{needed}"), role=say(f"role.{ctx.role}"))
    return decision


def _replies(ctx: WriteContext, command: Command, call: Call, text: str, arguments: str) -> list[Reply]:
    if command.takes_cap and isinstance(call.action, Mutation) and ctx.role.covers(call.action.role):
        ask_first(ctx, text)
    with refusals_explained(ctx, command):
        try:
            card = execute(ctx, call, lambda plan: proposals.propose(ctx, command.key, text, plan))
        except Refusal as refusal:
            raise Refusal(caps.carrying_terms(ctx, refusal.card, _spends)) from None
    replies = []
    if card:
        carrying = card if ctx.capped else caps.carrying_terms(ctx, card, _spends)
        is_stored = isinstance(call.action, Mutation) and call.action.cap == "stored"
        card = carrying if is_stored else caps.stating_the_cap(ctx, carrying, is_carried=carrying != card)
        in_place = ctx.incoming.kind == "click" and (ctx.in_place or take_page(text)[1] != text)
        stamped = ctx.view.stamped(card, ctx.chat) if chats.has_access(ctx.tx, ctx.chat, ctx.book.id) else card
        replies.append(Reply(stamped, ctx.incoming.message_id if in_place else "", _readers_version(ctx, call)))
    if ctx.accepted:
        return replies + _carry_out(ctx, ctx.accepted)
    return replies + (_offer_as_rule(ctx, arguments) if command.instructs and ctx.role != Role.READER else [])


def _readers_version(ctx: ReadContext, call: Call) -> Card | None:
    """Run a writer's query again as the readers in this chat see the book."""
    if isinstance(call.action, Query) and call.action.reply == "filtered" and ctx.book.audience != ctx.audience:
        with suppress(Refusal, Usage, UserError):
            return call.action.function(replace(ctx, book=ctx.visible_book), **call.arguments)
    return None


def _spends(text: str) -> bool:
    command, call = parsed(text) or (None, None)
    return bool(command and command.takes_cap and not (call and isinstance(call.action, Query)))


def _find_their_book(ctx: ReadContext, call: Call) -> Reply | None:
    """Somebody who asks to see a chapter in an empty private chat means the book that they have elsewhere."""
    looks = call.confirmation is Confirmation.NONE and call.action.scope == "book"
    if not looks or ctx.incoming.workspace not in ("", ctx.chat.workspace_id):
        return None
    found = chats.open_their_latest(ctx.tx, ctx.chat, ctx.person)
    if found is None:
        return None
    ctx.book, ctx.role = whole(Book(ctx.tx, found.id)), role_of(ctx.tx, found.id, ctx.person) or Role.READER
    return Reply(ctx.say.card("", ctx.say.note("book.found", book=ctx.say.title_of(found))))


def _carry_out(ctx: WriteContext, proposal: Proposal) -> list[Reply]:
    """Run an accepted proposal's command, with whatever the proposer quoted or attached."""
    said = InboundMessage.model_validate(proposal.message)
    enclosures = {"text": said.text, "quoted_text": said.quoted_text, "attachments": said.attachments}
    incoming = ctx.incoming.model_copy(update=enclosures | {"kind": "message"})
    theirs = replace(ctx, incoming=incoming, inbox_id=proposal.inbox_id, accepted=None, proposal=proposal)
    return dispatch(theirs, proposal.command)


def _offer_as_rule(ctx: WriteContext, arguments: str) -> list[Reply]:
    say, often = ctx.say, repeated_correction(ctx.book, take_chapters(arguments)[1])
    if not often:
        return []
    adopt = say.button("as_rule", f"/rule {often}", "primary")
    offer = say.card("", say.text("rule.proposed", text=often, count=TIMES), buttons=(adopt,), asks=True)
    return [Reply(ctx.view.stamped(offer, ctx.chat))]
