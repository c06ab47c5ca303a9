"""The route behind `threadesk erase`.

POST /api/erasures   {person} or {run: its id or the start} -> what would be erased; with {confirmed: true}, what was
"""

from typing import Self

from aiohttp import web
from pydantic import BaseModel, Field, model_validator

from threadesk.adapters.runtime import jsontext
from threadesk.bot.core.erasure import Eraser
from threadesk.bot.local.people import local_user


class _Erasure(BaseModel, extra="forbid", strict=True):
    person: str = Field(default="", pattern=r"^\S{0,200}$")
    run: str = Field(default="", max_length=200)
    confirmed: bool = False

    @model_validator(mode="after")
    def _check_one_subject(self) -> Self:
        if bool(self.person) == bool(self.run):
            raise ValueError("name either a person or a run")
        return self


def erasure_routes(eraser: Eraser) -> list[web.RouteDef]:
    async def erase(request: web.Request) -> web.Response:
        asked = _Erasure.model_validate(jsontext.loads(await request.read()))
        if asked.confirmed:
            return web.json_response((await eraser.erase(asked.person, asked.run, local_user())).model_dump())
        return web.json_response((await eraser.scope(asked.person, asked.run)).model_dump())

    return [web.post("/api/erasures", erase)]
