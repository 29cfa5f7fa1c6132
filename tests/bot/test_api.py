import pytest

from tests.bot.fake_forge import TOKEN, FakeForge, Item
from tfcodemod.bot.api import ATTEMPTS, Api
from tfcodemod.bot.github import GitHub
from tfcodemod.errors import UserError

REPOSITORY = "repos/acme/model"


@pytest.fixture
def api(server):
    return Api(f"{server.url}/api/v3", TOKEN, say=print)


def test_reads_every_page(server, api):
    server.items += [Item(number, "bot", "main", "", "") for number in (1, 2, 3)]
    requests = GitHub(api, "acme/model", "main", "bot").requests()
    assert [request.number for request in requests] == [3, 2, 1]


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ([(429, {"Retry-After": "7"}, {})], [7]),
        ([(403, {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}, {})], [0]),
        ([(403, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "1030"}, {})], [31]),
        ([(429, {"RateLimit-Remaining": "0", "RateLimit-Reset": "1010"}, {})], [11]),
        ([(403, {}, {"message": "You have exceeded a secondary rate limit"})] * 2, [60, 120]),
        ([(502, {}, {}), (503, {"Retry-After": "soon"}, {})], [1, 2]),
        ([(301, {"Location": f"/api/v3/{REPOSITORY}"}, {})], []),
    ],
)
def test_waits_as_long_as_the_server_asks(server, api, waits, answers, expected):
    server.script += answers
    assert api.call("GET", REPOSITORY) == {"full_name": "acme/model"}
    assert waits == expected


@pytest.mark.parametrize(
    ("answer", "calls", "message"),
    [
        ((403, {}, {"message": f"{TOKEN} may not"}), 1, r"HTTP 403.*\*\*\* may not"),
        ((429, {"Retry-After": "3600"}, {}), 1, "Try again in 60 minutes"),
        ((500, {}, {}), ATTEMPTS, "HTTP 500"),
        ((302, {"Location": f"/api/v3/{REPOSITORY}"}, {}), ATTEMPTS, "HTTP 302"),
    ],
)
def test_gives_up_with_the_cause(server, api, waits, answer, calls, message):
    server.script += [answer] * 10
    with pytest.raises(UserError, match=message):
        api.call("GET", REPOSITORY)
    assert len(server.calls) == calls


@pytest.mark.parametrize("header", ["Location", "Link"])
def test_the_token_does_not_follow_a_link_to_another_server(server, api, tmp_path, header):
    with FakeForge(tmp_path) as other:
        answers = {
            "Location": (307, {header: other.url}, {}),
            "Link": (200, {header: f'<{other.url}>; rel="next"'}, []),
        }
        server.script.append(answers[header])
        with pytest.raises(UserError, match="another server"):
            list(api.items(REPOSITORY))
        other.shutdown()
    assert other.calls == []
