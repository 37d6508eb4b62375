"""Putting the parts together for a process that runs tasks."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from config.settings import Settings
from core.dream.task import DREAM
from core.exchange.tasks import EXPORT, IMPORT, PREVIEW
from core.guidance.style import STYLE
from core.models.embeddings import Embedder
from core.models.pool import Pool
from core.planning.directions import DIRECTIONS
from core.planning.interview import INTERVIEW
from core.planning.plan_task import PLAN
from core.research.task import RESEARCH
from core.review.task import REVIEW
from core.revising.drawing_task import DRAWING
from core.revising.revision_task import FOLLOW_UP, PATCH, REVISION, TRACING
from core.storage.database import Database
from core.study.task import ANALYSIS, STUDY
from core.tasks.job import Studio
from core.writing.chapter_task import CHAPTER
from core.writing.question_task import QUESTION

KINDS = {
    kind.name: kind
    for kind in (
        *(CHAPTER, QUESTION, DREAM, REVIEW, STYLE, RESEARCH),
        *(INTERVIEW, PLAN, DIRECTIONS),
        *(DRAWING, REVISION, PATCH, FOLLOW_UP, TRACING),
        *(PREVIEW, IMPORT, EXPORT, STUDY, ANALYSIS),
    )
}


@contextmanager
def open_studio(settings: Settings, database: Database) -> Iterator[Studio]:
    with ExitStack() as stack:
        models = Pool(settings)
        stack.callback(models.close)
        embedder = Embedder(settings.embeddings) if settings.embeddings else None
        if embedder:
            stack.callback(embedder.close)
        yield Studio(database, models, embedder)
