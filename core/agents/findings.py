"""Something wrong with a passage, whoever found it: a model, a rule or a person."""

from dataclasses import dataclass

# The kind of a passage that is the model talking, and no part of the story.
NOT_STORY = "not_story"
# Of a sentence with a figure that has no source.
UNTRACED = "untraced"


@dataclass(frozen=True)
class Finding:
    quotation: str
    # From 0, as `paragraphs_of` counts.
    paragraph: int
    problem: str
    fix: str = ""
    # The id of the entry that it breaks.
    memory: str = ""
    # A reader would call it an error: it is repaired, and the chapter waits if that fails.
    serious: bool = True
    # What the reviewer calls it, or the rule that found it.
    kind: str = ""
    # It is worth a repair, but never holds a chapter up.
    mend: bool = False
    # More paragraphs with the same fault.
    also_in: tuple[int, ...] = ()
    # False when the reviewer's quotation is not in the chapter: `quotation` is empty and `paragraph` means nothing.
    placed: bool = True
    # What the reviewer quoted instead.
    misquotation: str = ""
    # The sentence that it contradicts, as the reviewer quoted it. Nothing has looked for it in the book.
    against: str = ""

    @property
    def cited(self) -> str:
        """The words by which a waiver knows the finding again."""
        return self.quotation if self.placed else self.misquotation or self.problem


def with_others(computed: list[Finding], read: list[Finding]) -> list[Finding]:
    """Add to what code found those of the reviewer's findings that do not report the same error again."""
    places = {(one.paragraph, one.memory) for one in computed if one.memory and one.serious}
    return computed + [one for one in read if not one.placed or (one.paragraph, one.memory) not in places]
