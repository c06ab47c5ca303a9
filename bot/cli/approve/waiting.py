"""Waits for a request's outcome, or withdraws it, through restarts of the bot."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from threadesk.bot.cli.approve.client import Answer, Client
from threadesk.bot.cli.approve.errors import Problem, RateLimited, Unavailable
from threadesk.bot.cli.approve.output import Output

POLL_SECONDS = 30  # below the idle timeout of common proxies
RESPONSE_SECONDS = 30.0  # for one call, beyond what it asks the bot to wait
FIRST_PAUSE = 0.1  # seconds before another attempt; they double with each failure
LAST_PAUSE = 2.0
SHORTEST_POLL = 1.0  # keeps a bot that answers at once from being called in a tight loop


@dataclass(frozen=True)
class Patience:
    """How many seconds the command keeps trying."""

    first_contact: float = 30
    rate_limit: float = 300
    past_deadline: float = 60
    withdrawal: float = 5  # CI systems kill a job about ten seconds after they signal it


class Waiter:
    """Repeats the client's calls for as long as its patience allows."""

    def __init__(self, client: Client, output: Output, patience: Patience) -> None:
        self._client = client
        self._output = output
        self._patience = patience
        self._has_reported_outage = False

    def outcome(self) -> Answer:
        """Makes the request, and returns the first answer in which it is no longer pending."""
        answer = self._create()
        if answer.status == "pending":
            self._output.note("waiting", key=self._client.key)
        give_up = self._limit(answer)
        while answer.status == "pending":
            if time.monotonic() >= give_up:
                raise Problem("overdue")
            earlier = answer
            answer = self._poll(give_up)
            if answer.deadline is None or answer.deadline != earlier.deadline:
                give_up = self._limit(answer)
        return answer

    def withdraw(self) -> Answer:
        """Withdraws the request. Its status is another if it had ended already."""
        give_up = time.monotonic() + self._patience.withdrawal
        self._has_reported_outage = True  # a failure has its own sentence

        def attempt() -> Answer:
            if self._client.id is None:  # the POST was cut short, and only a repeat tells the id
                self._client.create(_seconds_until(give_up))
            return self._client.withdraw(_seconds_until(give_up))

        return self._persist(attempt, give_up, give_up)

    def _limit(self, answer: Answer) -> float:
        return time.monotonic() + max(answer.seconds_left, 0) + self._patience.past_deadline

    def _create(self) -> Answer:
        started = time.monotonic()
        return self._persist(
            lambda: self._client.create(RESPONSE_SECONDS),
            give_up=started + self._patience.first_contact,
            give_up_if_limited=started + self._patience.rate_limit,
        )

    def _poll(self, give_up: float) -> Answer:
        next_poll = time.monotonic() + SHORTEST_POLL
        answer = self._persist(
            lambda: self._client.poll(POLL_SECONDS, POLL_SECONDS + RESPONSE_SECONDS), give_up, give_up
        )
        if answer.status == "pending":
            time.sleep(_seconds_until(next_poll))
        return answer

    def _persist(self, attempt: Callable[[], Answer], give_up: float, give_up_if_limited: float) -> Answer:
        """Repeats the attempt while the bot is unavailable. The limits are times of the monotonic clock."""
        pause = FIRST_PAUSE
        while True:
            try:
                return attempt()
            except Unavailable as outage:
                is_limited = isinstance(outage, RateLimited)
                if is_limited:
                    give_up = give_up_if_limited
                left = give_up - time.monotonic()
                if left <= 0:
                    entry = "still_limited" if is_limited else "unreachable"
                    raise Problem(entry, url=self._client.url, cause=outage) from None
                resume = time.monotonic() + min(max(pause, outage.retry_after), left)
                self._report(outage)
            time.sleep(_seconds_until(resume))
            pause = min(pause * 2, LAST_PAUSE)

    def _report(self, outage: Unavailable) -> None:
        if not self._has_reported_outage:
            self._has_reported_outage = True
            self._output.note("retrying", url=self._client.url, cause=outage)


def _seconds_until(moment: float) -> float:
    """Never less than the first pause, since a timeout of zero would fail a call before it is made."""
    return max(moment - time.monotonic(), FIRST_PAUSE)
