"""Links, sessions and the operator's token."""

import re
import time

import pytest
from aiohttp import web
from sqlalchemy import select, update

from core.ops.web_sessions import FAILURE_MINUTES, LINK_MINUTES, MOST_FAILURES, SESSION_DAYS, digest
from core.tasks.workbench_tables import FailedSignIns, PageKey
from handlers.web.access import access_token
from handlers.web.routes import add_workbench
from tests.bot.team.conftest import mention
from tests.handlers.web.bench import TOKEN, Client
from tests.servers import eventually
from tests.standins.serving import serving

pytestmark = pytest.mark.long

MESSAGE = {"id": "1", "text": "/help"}


def age_keys(bench, user, seconds):
    with bench.room.database.write() as tx:
        tx.execute(update(PageKey).where(PageKey.user == user).values(expires_at=PageKey.expires_at - seconds))


def test_a_link_goes_in_private_outlasts_previews_and_works_once(bench, team):
    private = bench.room.chat("wu-alone")
    private.say("/help", "wu")
    assert "/enter/" not in team.say("/web", "wu")
    link = re.search(r"http\S+/enter/\w+", private.news().text)[0]
    previewer, person, latecomer = (Client(bench.url) for _ in range(3))
    for method in ("GET", "HEAD", "GET"):
        assert previewer.request(method, link).status_code == 200
    assert previewer.post(link, headers={"Origin": None}).status_code == 403
    assert not previewer.cookies

    cookie = person.post(link, allow_redirects=False).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
    state = person.get("/api/conversation").json()
    assert (state["workspace"]["title"], state["workspace"]["role"], state["me"]["operator"]) == (
        "渡口",
        "writer",
        False,
    )
    assert [latecomer.get(link).status_code, latecomer.post(link).status_code] == [410, 410]
    assert "/enter/" not in str(person.command("/web", bench.book_of(team))), "or a session could renew itself"
    with bench.room.database.read() as tx:
        assert person.cookies.values()[0] not in tx.scalars(select(PageKey.digest)).all()


def test_links_and_sessions_run_out_and_neither_passes_for_the_other(bench):
    bench.own_book("late")
    person, link, other = bench.signed_in("late"), bench.link_for("late"), Client(bench.url)
    [(name, secret)] = person.cookies.items()
    assert other.get("/", cookies={name: link.rpartition("/")[2]}).status_code == 401
    assert other.post(f"/enter/{secret}").status_code == 410
    age_keys(bench, "late", LINK_MINUTES * 60 + 1)
    assert [other.post(link).status_code, person.get("/").status_code] == [410, 200]
    age_keys(bench, "late", SESSION_DAYS * 86400)
    assert person.get("/").status_code == 401


def test_a_session_has_the_rights_of_the_moment_and_ends_with_them(bench):
    group = bench.room.chat("shifting", True)

    def make(role):
        group.say(f"/role @guest {role}", "host", mentions=mention("guest"))

    group.say("/new 孤岛", "host")
    make("作者")
    guest, unused, book = bench.signed_in("guest", group), bench.link_for("guest", group), bench.book_of(group)
    assert guest.command("/remember 岛上有灯塔", book)["outcome"] == "done"
    assert guest.command("/rename 我的岛", book)["outcome"] != "done"
    assert [one["text"] for one in guest.get(f"/api/books/{book}/memory").json()["entries"]] == ["岛上有灯塔"]
    make("读者")
    assert guest.command("/remember 岛上有井", book)["outcome"] == "proposed"
    assert guest.get(f"/api/books/{book}/memory").json()["entries"] == []
    make("remove")
    assert guest.get(f"/api/books/{book}/memory").status_code == 401
    assert Client(bench.url).post(unused).status_code == 410
    make("作者")
    assert guest.get("/").status_code == 401


def test_whoever_has_another_book_stays_signed_in_but_loses_this_one_and_its_cards(bench):
    group = bench.room.chat("parting", True)
    bench.own_book("leaver")
    group.say("/new 孤岛", "keeper")
    group.say("/role @leaver 作者", "keeper", mentions=mention("leaver"))
    group.say("/remember 灯塔有九十九级台阶", "keeper")
    leaver, book = bench.signed_in("leaver", group), bench.book_of(group)
    leaver.command("/memory", book)
    eventually(lambda: "九十九级" in leaver.get("/api/conversation").text)
    group.say("/role @leaver remove", "keeper", mentions=mention("leaver"))
    assert leaver.get(f"/api/books/{book}/memory").status_code == 404
    assert "九十九级" not in leaver.get("/api/conversation").text
    assert [one["title"] for one in leaver.get("/api/books").json()["books"]] == ["渡口"]


def test_signing_out_ends_one_session_and_the_command_ends_them_all(bench):
    chat = bench.own_book("twice")
    laptop, phone = bench.signed_in("twice"), bench.signed_in("twice")
    cookies = laptop.cookies.get_dict()
    laptop.post("/api/sign-out")
    assert [laptop.get("/", cookies=cookies).status_code, phone.get("/").status_code] == [401, 200]
    link = bench.link_for("twice")
    chat.say("/web off", "twice")
    assert [phone.get("/").status_code, phone.post(link).status_code] == [401, 410]


def test_failed_sign_ins_shut_a_short_token_out_for_a_while_but_no_member_or_made_token(bench, team):
    member, guesser = bench.signed_in("qing", team), Client(bench.url)
    tries = [guesser.get("/", params={"token": f"guess-{number}"}) for number in range(MOST_FAILURES + 1)]
    assert [one.status_code for one in tries] == [401] * MOST_FAILURES + [429]
    assert tries[-1].headers["Retry-After"] == str(FAILURE_MINUTES * 60)
    assert guesser.post("/enter/made-up").status_code == 429
    assert bench.operator().get("/", headers={"X-Forwarded-For": "127.0.0.2"}).status_code == 429
    assert member.get("/").status_code == bench.signed_in("qing", team).get("/").status_code == 200
    made = access_token(bench.room.settings.model_copy(update={"access_token": None}))
    add_workbench(restarted := web.Application(), bench.room.settings, bench.room.database, None, made)
    with serving(restarted) as url:
        assert [Client(url).get("/", params={"token": one}).status_code for one in ("guess", made)] == [429, 200]
    with bench.room.database.write() as tx:
        tx.execute(update(FailedSignIns).values(since=time.time() - FAILURE_MINUTES * 60 - 1))
    assert bench.operator().get("/").status_code == 200


def test_the_token_becomes_a_private_cookie_and_every_session_ends_when_it_changes(bench, team):
    browser, member = Client(bench.url), bench.signed_in("qing", team)
    assert browser.get("/api/conversation", params={"token": TOKEN}).status_code == 401
    answer = browser.get("/", params={"token": TOKEN})
    cookie = answer.headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
    assert TOKEN not in cookie and "Secure" not in cookie
    tunnelled = Client(bench.url).get("/", params={"token": TOKEN}, headers={"X-Forwarded-Proto": "https"})
    assert "Secure" in tunnelled.headers["Set-Cookie"]
    for token, status in ((TOKEN, 200), ("a-new-token-for-these-tests", 401)):
        add_workbench(restarted := web.Application(), bench.room.settings, bench.room.database, None, token)
        with serving(restarted) as url:
            assert browser.get(url).status_code == member.get(url).status_code == status


def test_a_session_that_no_token_sealed_as_in_the_first_release_gives_way_to_a_new_link(bench, team):
    member = bench.signed_in("qing", team)
    [secret] = member.cookies.values()
    with bench.room.database.write() as tx:
        tx.execute(update(PageKey).where(PageKey.digest == digest(secret, TOKEN)).values(digest=digest(secret)))
    locked = member.get("/")
    assert locked.status_code == 401 and "/web" in locked.text
    assert bench.signed_in("qing", team).get("/").status_code == 200


def test_a_cookie_posts_only_from_the_page_itself(site):
    browser = Client(site.url)
    browser.get("/", params={"token": TOKEN})

    def post(headers):
        return browser.post("/api/messages", json=MESSAGE, headers=headers).status_code

    for origin in (None, "null", "http://127.0.0.1:1"):
        assert post({"Origin": origin}) == 403
    assert post({"Sec-Fetch-Site": "same-site"}) == 403
    assert site.received() == []
    assert post({}) == 200
    assert post({"Origin": "https://tunnel.example", "Sec-Fetch-Site": "same-origin"}) == 200
