"""What a model says that a chapter did to the sheets. The extractor and the reviewer answer in the same shape."""

from typing import Annotated, Literal

from core.llm.output_schema import OutputSchema, lenient

Flag = Annotated[bool, lenient(False)]
Days = Annotated[int | None, lenient(None)]
ThingOp = Literal["held", "lent", "pawned", "kept", "spent", "destroyed", "lost", "uses"]
Mode = Annotated[Literal["now", "past", "dream", "claim", "plan"], lenient("now")]


class Reported(OutputSchema):
    quote: str = ""
    mode: Mode = "now"


class StateReport(Reported):
    who: str = ""
    name: str = ""
    value: str = ""
    # The id of the line whose value this takes the place of.
    replaces: str = ""
    # The chapter shows the change happening.
    changed: Flag = False


class AmountReport(Reported):
    who: str = ""
    name: str = ""
    op: Annotated[Literal["gain", "spend", "total", ""], lenient("")] = ""
    amount: str = ""
    unit: str = ""
    vague: Flag = False
    why: str = ""


class DebtReport(Reported):
    who: str = ""
    to: str = ""
    name: str = ""
    op: Annotated[Literal["borrow", "repay", "total", "reschedule", ""], lenient("")] = ""
    amount: str = ""
    unit: str = ""
    due: str = ""
    in_days: Days = None


class ThingReport(Reported):
    name: str = ""
    op: Annotated[ThingOp, lenient("held")] = "held"
    holder: str = ""
    owner: str = ""


class KnowledgeReport(Reported):
    who: str = ""
    op: Annotated[Literal["learns", "unaware", "uses", ""], lenient("")] = ""
    secret: str = ""
    # In place of a secret: the person whose real name it is about.
    name_of: str = ""


class DeadlineReport(Reported):
    who: str = ""
    name: str = ""
    op: Annotated[Literal["set", "lapses", "mention", "done"], lenient("mention")] = "set"
    due: str = ""
    in_days: Days = None


class ScaleReport(Reported):
    """A ladder of ranks, as "page < squire < knight", or a conversion, as "1 crown = 20 shillings"."""

    text: str = ""


class SheetReport(OutputSchema):
    states: list[StateReport] = []
    amounts: list[AmountReport] = []
    debts: list[DebtReport] = []
    things: list[ThingReport] = []
    knowledge: list[KnowledgeReport] = []
    deadlines: list[DeadlineReport] = []
    scales: list[ScaleReport] = []

    def quoted_in(self, text: str) -> "SheetReport":
        """Return the items whose quotations stand in a text word for word."""
        kept = {part: [one for one in items if one.quote and one.quote in text] for part, items in self}
        return self.model_copy(update=kept)


class TimeReport(OutputSchema):
    text: str
    quote: str = ""
    # Since the end of the chapter before.
    days_passed: Days = None
