import pytest
from aiohttp import web

from handlers.feishu import connections
from handlers.feishu.sdk import sdk
from tests.standins.serving import serving


@pytest.fixture
def call():
    """Asks through the SDK. Returns the port that the request came from, and its cookies."""
    seen = []

    async def answer(request):
        seen.append((request.transport.get_extra_info("peername")[1], dict(request.cookies)))
        return web.json_response({"code": 0}, headers={"Set-Cookie": "visitor=1"})

    app = web.Application()
    app.router.add_get("/anything", answer)
    with serving(app) as url:
        lark = sdk()
        client = lark.Client.builder().app_id("a").app_secret("s").domain(url).build()

        def call():
            request = lark.BaseRequest.builder().http_method(lark.HttpMethod.GET).uri("/anything").build()
            assert client.request(request).code == 0
            return seen[-1]

        yield call


def test_calls_share_a_connection_and_no_cookie(call):
    port, _ = call()
    assert call() == (port, {})


def test_a_connection_that_has_rested_long_is_not_trusted(call, monkeypatch):
    port, _ = call()
    monkeypatch.setattr(connections, "IDLE_SECONDS", -1)
    assert call()[0] != port
