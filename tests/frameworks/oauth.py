"""An OAuth provider at which everyone is already signed in."""

from aiohttp import web
from yarl import URL

CODE = "one-time-code-5521"
ACCESS_TOKEN = "access-token-8830"


def routes():
    return [web.get("/authorize", _authorize), web.get("/done", _done), web.post("/token", _token)]


async def _authorize(request):
    raise web.HTTPFound(URL(request.query["redirect_uri"]).with_query(code=CODE, state=request.query["state"]))


async def _done(request):
    return web.Response(text="Signed in.")


async def _token(request):
    form = await request.post()
    if form.get("code") != CODE:
        return web.json_response({"error": "invalid_grant"}, status=400)
    return web.json_response({"access_token": ACCESS_TOKEN, "token_type": "Bearer", "expires_in": 3600})
