import re

from tests.web.client import ADMIN, API, serving_api


async def test_generated_tokens_are_made_once_and_given_ones_are_never_shown(module_settings):
    async def lines_at_start(**tokens):
        async with serving_api(module_settings, **tokens) as api:
            lines = "\n".join(api.bot.platforms["web"].describe())
            link = re.search(r"#token=(\w+)", lines)
            access = link and (await api.get("/api/access", link[1])).json
            return lines.replace(api.url, ""), access

    generated, access = await lines_at_start(api_token=None, admin_token=None)
    assert access["admin"]
    half, access = await lines_at_start(api_token=None)
    assert not access["admin"]
    assert half.splitlines()[1:] == generated.splitlines()[2:]
    assert ADMIN not in half


async def test_each_token_has_its_own_rate_limit(module_settings):
    async with serving_api(module_settings, api_requests_per_minute=2) as api:
        [line] = api.bot.platforms["web"].describe()
        assert API not in line
        for token, status in (("wrong", 401), (API, 200), (ADMIN, 200)):
            *allowed, refused = [await api.get("/api/documents", token) for _ in range(3)]
            assert [response.status for response in allowed] == [status, status]
            assert refused.status == 429
            assert 0 < int(refused.headers["Retry-After"]) <= 60
        assert (await api.get("/healthz", None)).status == 200
