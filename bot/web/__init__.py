"""The web console: a static page over the local API. Nothing served here holds data, so nothing needs the token."""

from pathlib import Path

from aiohttp import web

from threadesk.config.catalogue import area

STATIC = Path(__file__).with_name("static")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
    " require-trusted-types-for 'script'; trusted-types 'none'"
)
# Stated, since a system's own table may call a script text/plain, and a browser then refuses to run it.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


async def _file(request: web.Request) -> web.FileResponse:
    path = STATIC / request.match_info.get("name", "index.html")
    headers = {
        "Content-Type": f"{TYPES[path.suffix]}; charset=utf-8",
        "Content-Security-Policy": POLICY,
        "Referrer-Policy": "no-referrer",
    }
    return web.FileResponse(path, headers=headers)


async def _words(_: web.Request) -> web.Response:
    """Serves the page's own sentences, and the buttons and states that every console shares."""
    return web.json_response(area("run") | area("web"))


def routes() -> list[web.RouteDef]:
    return [
        web.get("/", _file),
        web.get(r"/static/{name:[a-z]+\.(?:css|js|svg)}", _file),
        web.get("/words.json", _words),
    ]
