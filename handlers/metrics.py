"""Gauges read from SQL at each scrape, so that any gateway reports on the whole installation."""

from collections.abc import Iterator

from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import func, select

from core.manuscript.chapters import written
from core.messages.quota import calls_this_month
from core.messages.tables import InboxItem, InboxStatus, OutboxItem, OutboxStatus
from core.storage.database import Database
from core.tasks.tables import Task, TaskStatus
from core.workspaces.tables import Workspace
from workers.presence import live_servers

_BY_STATUS = (
    ("inkroom_tasks", "Tasks.", Task.status, TaskStatus),
    ("inkroom_inbox_messages", "Messages received.", InboxItem.status, InboxStatus),
    ("inkroom_outbox_messages", "Replies and events to deliver.", OutboxItem.status, OutboxStatus),
)


class Gauges(Collector):
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(self) -> bytes:
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        with self._database.read() as tx:
            for name, meaning, column, statuses in _BY_STATUS:
                counts = {status: count for status, count in tx.execute(select(column, func.count()).group_by(column))}  # noqa: C416
                family = GaugeMetricFamily(name, meaning, labels=["status"])
                for status in statuses:
                    family.add_metric([status], counts.get(status, 0))
                yield family
            oldest = tx.scalar(select(func.min(OutboxItem.created_at)).where(OutboxItem.status == OutboxStatus.PENDING))
            waited = tx.now() - oldest if oldest else 0
            chapters = tx.scalar(select(func.count()).select_from(written().subquery()))
            yield GaugeMetricFamily("inkroom_outbox_oldest_seconds", "Age of the oldest undelivered reply.", waited)
            yield GaugeMetricFamily("inkroom_workspaces", "Workspaces.", tx.scalar(select(func.count(Workspace.id))))
            yield GaugeMetricFamily("inkroom_chapters", "Chapters written.", chapters)
            yield GaugeMetricFamily("inkroom_gateways", "Servers running.", live_servers(tx))
            family = GaugeMetricFamily("inkroom_month_calls", "API calls against a quota.", labels=["platform", "app"])
            for labels, calls in calls_this_month(tx).items():
                family.add_metric(labels, calls)
            yield family
