"""One process of a program: it calls the HTTP API until it has a response, and notes each one."""

import asyncio
import base64
import itertools
import time
from collections import Counter
from dataclasses import dataclass

import aiohttp

from benchmarks.chaos.outside.callers.tally import Reply
from benchmarks.chaos.outside.journal import Bill

WAIT_SECONDS = 20  # of one long poll
PAUSE_SECONDS = 0.5  # before a call is made again
_TRY_AGAIN = (429, 503)


@dataclass
class Request:
    """What the processes of one program share."""

    token: str
    key: str
    run_id: str | None
    replies: list[Reply]


class Client:
    """It starts with the first of the `urls`, and goes on to the next whenever a call fails."""

    def __init__(
        self, session: aiohttp.ClientSession, urls: list[str], request: Request, bill: Bill, count: Counter[str]
    ) -> None:
        self._session = session
        self._urls = itertools.cycle(urls)
        self._url = next(self._urls)
        self._request = request
        self._bill = bill
        self._count = count

    async def post(self, wait: int = 0) -> Reply:
        body = {"key": self._request.key, "text": self._bill.words, "run_id": self._request.run_id}
        if self._bill.file:
            body["files"] = [{"name": "pay.csv", "base64": base64.b64encode(self._bill.file.encode()).decode()}]
        return await self._call("POST", f"/v1/requests?wait={wait}", body)

    async def post_until_settled(self) -> None:
        reply = await self.post(WAIT_SECONDS)
        while reply.status == "pending":
            reply = await self.post(WAIT_SECONDS)

    async def get_until_settled(self, reply: Reply) -> None:
        while reply.status == "pending":
            reply = await self._call("GET", f"/v1/requests/{reply.body['id']}?wait={WAIT_SECONDS}")

    async def withdraw(self, reply: Reply) -> None:
        await self._call("DELETE", f"/v1/requests/{reply.body['id']}")

    async def _call(self, method: str, path: str, body: dict | None = None) -> Reply:
        while True:
            reply = await self._try(method, path, body)
            if reply and reply.code not in _TRY_AGAIN:
                self._request.replies.append(reply)
                if reply.code < 500:
                    return reply
            self._count["calls made again"] += 1
            self._url = next(self._urls)
            await asyncio.sleep(PAUSE_SECONDS)

    async def _try(self, method: str, path: str, body: dict | None) -> Reply | None:
        headers = {"Authorization": f"Bearer {self._request.token}"}
        asked_at = time.time()
        try:
            async with self._session.request(method, self._url + path, json=body, headers=headers) as response:
                is_json = response.content_type == "application/json"
                content = await response.json() if is_json else {"error": await response.text()}
        except (aiohttp.ClientError, TimeoutError):
            return None
        return Reply(method, self._bill, response.status, content, asked_at, time.time())
