"""Building the `Runtime` of a process that runs tasks."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from config.settings import Settings
from core.agents.analysis.question import QUESTION
from core.agents.analysis.style import STYLE
from core.agents.analysis.task import ANALYSIS, STUDY
from core.agents.audit.task import AUDIT
from core.agents.brainstorm.task import BRAINSTORM
from core.agents.chapter import CHAPTER
from core.agents.continuation import CONTINUATION, FINISHING
from core.agents.extraction.consolidation.task import DREAM
from core.agents.offline.model import Rehearsal
from core.agents.planning.directions import DIRECTIONS
from core.agents.planning.interview import INTERVIEW
from core.agents.planning.task import PLAN
from core.agents.research.task import RESEARCH
from core.agents.review.task import REVIEW
from core.agents.revision.task import FOLLOW_UP, PATCH, REVISION, TRACING
from core.agents.variants import DRAWING
from core.db.database import Database
from core.llm.embeddings import Embedder
from core.llm.pool import Pool
from core.tasks.step_context import Runtime
from core.transfer.tasks import EXPORT, IMPORT, PREVIEW

KINDS = {
    kind.name: kind
    for kind in (
        *(CHAPTER, QUESTION, DREAM, REVIEW, AUDIT, STYLE, RESEARCH),
        *(CONTINUATION, FINISHING),
        *(INTERVIEW, PLAN, DIRECTIONS, BRAINSTORM),
        *(DRAWING, REVISION, PATCH, FOLLOW_UP, TRACING),
        *(PREVIEW, IMPORT, EXPORT, STUDY, ANALYSIS),
    )
}


@contextmanager
def open_runtime(settings: Settings, database: Database) -> Iterator[Runtime]:
    with ExitStack() as stack:
        models = Pool(settings, Rehearsal)
        stack.callback(models.close)
        embedder = Embedder(settings.embeddings) if settings.embeddings else None
        if embedder:
            stack.callback(embedder.close)
        yield Runtime(database, models, embedder)
