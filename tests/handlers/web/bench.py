"""One server with the real bot behind it, a stand-in model, and a book with something for every view."""

import re
import threading
import uuid
from contextlib import ExitStack, contextmanager

import requests
from sqlalchemy import select

from core.book.directory import WORKBENCH
from core.book.tables.workspaces import Chat
from handlers.gateway import Gateway
from handlers.server import build_app
from handlers.web.channel import WebChannel
from tests.bot.team.conftest import mention
from tests.room import open_room
from tests.servers import free_port
from tests.standins.novelist import chapter_text, fact
from tests.standins.serving import serving

TOKEN = "a-token-for-these-tests"
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
QUIET += ["--disable-background-networking", "--disable-component-update"]
TEAM = {"owner": "lin", "editor": "qing", "writer": "wu", "reader": "zhou"}
GIVEAWAY = "细作"
# The page's addresses, but for those of a chapter and the operator's.
VIEWS = [
    *("home", "manuscript", "tasks", "memory", "memory/conflicts", "memory/dreams", "memory/changes"),
    *(
        f"story/{tab}"
        for tab in ("outline", "world", "cast", "threads", "sheets", "appearances", "relations", "figures")
    ),
    *(f"settings/{tab}" for tab in ("files", "rules", "style", "skills", "members", "budget", "schedules")),
]


def show(page, path):
    """Opens a view in a browser's page, and returns once its data is drawn."""
    page.evaluate("path => (document.querySelector('#work').replaceChildren(), location.hash = path)", f"#/{path}")
    page.wait_for_selector("#work > :not(:empty):not(:has([aria-busy=true]))")


class Client(requests.Session):
    def __init__(self, url):
        super().__init__()
        self.url, self.trust_env = url, False
        self.headers["Origin"] = url

    def request(self, method, path, **options):
        return super().request(method, path if "://" in path else self.url + path, **options)

    def command(self, text, workspace, **more):
        body = {"id": uuid.uuid4().hex, "text": text, "workspace": workspace, **more}
        return self.post("/api/commands", json=body).json()


class Bench:
    def __init__(self, stack, database_url, home):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"

        def settings(room):
            return {"home": home, "public_url": self.url, "model": room.model.settings(price="4,16")}

        self.room = room = stack.enter_context(open_room(database_url, settings=settings))
        pages = [WebChannel(), WebChannel(WORKBENCH)]
        gateway = stack.enter_context(Gateway(room.settings, room.database, room.keeper, pages))
        self.app = build_app(room.settings, room.database, gateway, TOKEN)
        stack.enter_context(serving(self.app, port))

    def link_for(self, user, group=None):
        private = self.room.chat(f"{user}-alone")
        private.say("/help", user)
        shown = (group or private).say("/web", user)
        return re.search(r"http\S+/enter/\w+", (private.news() if group else shown).text)[0]

    def signed_in(self, user, group=None):
        client = Client(self.url)
        assert client.post(self.link_for(user, group), allow_redirects=False).status_code == 303
        return client

    def operator(self):
        client = Client(self.url)
        client.headers["Authorization"] = f"Bearer {TOKEN}"
        return client

    def book_of(self, chat):
        with self.room.database.read() as tx:
            return tx.scalar(select(Chat.workspace_id).where(Chat.key == chat.key))

    def chapters_of(self, chat):
        volumes = self.operator().get(f"/api/books/{self.book_of(chat)}/chapters").json()["volumes"]
        return [one["id"] for volume in volumes for one in volume["chapters"]]

    def own_book(self, user, *lines):
        """Their private chat, with a book in it."""
        chat = self.room.chat(f"{user}-alone")
        for line in ("/new 渡口 一个摆渡人发现每位乘客都已死去", "/rule 每章300字", *lines):
            chat.say(line, user)
        return chat

    @contextmanager
    def working(self):
        """Tasks that the page starts are run, as a server's workers would."""
        done = threading.Event()

        def work():
            while not done.wait(0.05):
                self.room.work()

        thread = threading.Thread(target=work)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def team_book(self, name="group"):
        """Three chapters, one with a finding and one with two versions, a conflict, and a secret in many places."""
        room, group = self.room, self.room.chat(name, True)
        for line in ("/new 渡口 一个摆渡人发现每位乘客都已死去", "/rule 每章300字", "/write 1"):
            group.say(line)
        group.say("/role @qing 编辑 @wu 作者", mentions=mention("qing", "wu"))
        group.say("/pin " + group.say("/memory 桐油").entry("桐油"))
        fat, sister, paid = "沈舟往灯里添了一勺鲸脂。", "林晚说，她是何九的妹妹。", "船票上浮出了日期。"
        room.novelist.script("draft", chapter_text(2, fat, sister, paid, length=300))
        finding = {"quote": fat, "problem": "添灯油的动作交代得太平", "kind": "pace", "serious": False}
        room.novelist.script("review", {"findings": [finding]})
        facts = [
            fact("沈舟", "灯油", "沈舟的风灯烧鲸脂", fat),
            fact("林晚", "关系", "林晚是何九的妹妹", sister, other="何九"),
        ]
        thread = {"name": "无日期的船票", "action": "paid", "text": "船票浮出了日期", "quote": paid}
        people = [{"name": "林晚"}, {"name": "何九"}]
        room.novelist.script(
            "extract", {"summary": "船票有了日期。", "entities": people, "facts": facts, "threads": [thread]}
        )
        for line in (
            "/write 2-3",
            "/revise 3 开头慢一点",
            f"/secret 9 何九其实是{GIVEAWAY}",
            f"/remember 渡口的{GIVEAWAY}用灯语传信",
            f"/file THESIS.md = 写的是告别。\n何九是{GIVEAWAY}，要藏好。",
            f"/rule 别写出{GIVEAWAY}两个字",
            f"/comment 2 这里要不要暗示{GIVEAWAY}",
            "/budget 20",
            "每天早上6点写一章",
            "/dream",
        ):
            group.say(line)
        group.say("/role @zhou 读者", mentions=mention("zhou"))
        group.say("/comment 2 再冷一点")
        return group


@contextmanager
def open_bench(database_url, home):
    with ExitStack() as stack:
        yield Bench(stack, database_url, home)
