import re
import stat
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import requests

from config.settings import Settings
from handlers.web.access import TOKEN_FILE, access_token

MESSAGE = {"id": "1", "text": "/help"}


def signed_in(site):
    session = requests.Session()
    assert session.get(site.url, params={"token": site.token}).status_code == 200
    return session


def test_every_route_refuses_a_stranger_and_serves_the_operator(site):
    name = signed_in(site).cookies.keys()[0]
    strangers = [
        {},
        {"headers": {"Authorization": "Bearer "}},
        {"headers": {"Authorization": f"Bearer {site.token[:-1]}"}},
        {"headers": {"Authorization": b"Bearer \xff\xfe"}},
        {"headers": {"X-Forwarded-For": "127.0.0.1", "Origin": site.url}},
        {"params": {"token": "渡口"}},
        {"cookies": {name: "0" * 64}},
    ]
    guarded = [route for route in site.routes if not route.path.startswith("/upload/")]
    table = [(route.method, re.sub("{.*}", "0", route.path)) for route in guarded] + [("GET", "/metrics")]
    for method, path in table:
        for stranger in strangers:
            refusal = requests.request(method, site.url + path, json=MESSAGE, **stranger)
            assert refusal.status_code == 401, (path, stranger)
            assert "访问令牌" in refusal.text and "access token" in refusal.text
            assert not refusal.cookies
    assert site.received() == []
    for method, path in table:
        answer = site.call(method, path, json=MESSAGE)
        assert answer.status_code == {"/api/files": 400, "/api/files/0": 404}.get(path, 200), path
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]


def test_only_the_webhooks_the_health_check_and_upload_links_are_open(site):
    for path in ("/feishu", "/wecom", "/healthz"):
        assert requests.get(site.url + path).text == "reached"
        assert requests.get(f"{site.url}{path}/more").status_code == 401
    assert [requests.get(f"{site.url}/upload/{rest}").status_code for rest in ("0", "0/more", "")] == [410, 401, 401]
    assert requests.get(f"{site.url}/api/conversation", params={"token": site.token}).status_code == 401


def test_the_link_answers_with_the_page_and_a_private_cookie(site):
    answer = requests.get(site.url, params={"token": site.token}, allow_redirects=False)
    cookie = answer.headers["Set-Cookie"]
    assert 'id="composer"' in answer.text
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
    assert site.token not in cookie and "Secure" not in cookie
    tunnelled = requests.get(site.url, params={"token": site.token}, headers={"X-Forwarded-Proto": "https"})
    assert "Secure" in tunnelled.headers["Set-Cookie"]


def test_a_cookie_posts_only_from_the_page_itself(site):
    session = signed_in(site)

    def post(headers):
        return session.post(f"{site.url}/api/messages", json=MESSAGE, headers=headers).status_code

    for foreign in ({}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}, {"Sec-Fetch-Site": "same-site"}):
        assert post(foreign) == 403
    assert site.received() == []
    assert post({"Origin": site.url}) == 200
    assert post({"Origin": "https://tunnel.example", "Sec-Fetch-Site": "same-origin"}) == 200


def test_the_token_is_made_once_and_kept_private():
    settings, together = Settings(), Barrier(8)

    def start(_):
        together.wait()
        return access_token(settings)

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(start, range(8))) == {access_token(settings)}
    (kept,) = settings.home.iterdir()
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600


def test_the_setting_outranks_the_kept_token():
    access_token(Settings())
    assert access_token(Settings(access_token="chosen-by-the-operator")) == "chosen-by-the-operator"


@pytest.mark.parametrize("content", ["", "short\n"])
def test_an_emptied_token_file_opens_no_door(content):
    settings = Settings()
    access_token(settings)
    (settings.home / TOKEN_FILE).write_text(content)
    assert len(access_token(settings)) == 32
