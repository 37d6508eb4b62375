"""Every kind of task: the book's own, and the one that knows of chats."""

from bot.talk.task import TALK
from core import studio

KINDS = studio.KINDS | {TALK.name: TALK}
