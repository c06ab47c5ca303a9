"""Runs `threadesk approve`: its steps, its signals and its exit code."""

import os
import signal
from collections.abc import Callable
from typing import NoReturn

from threadesk.bot.cli.approve.arguments import parse
from threadesk.bot.cli.approve.client import Client
from threadesk.bot.cli.approve.errors import Interrupted, Problem
from threadesk.bot.cli.approve.output import Output
from threadesk.bot.cli.approve.request import compose, read_text
from threadesk.bot.cli.approve.settings import TOKEN, load_settings
from threadesk.bot.cli.approve.waiting import Patience, Waiter
from threadesk.config.dotenv import load_env

EXIT_CODES = {"approved": 0, "failed": 1, "rejected": 4, "withdrawn": 5, "expired": 6}
INTERRUPTED = 130


def _on_signals(handler: Callable[[int, object], None]) -> None:
    signal.signal(signal.SIGINT, handler)
    signal.signal(signal.SIGTERM, handler)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        signal.signal(signal.SIGHUP, handler)


def _interrupt(_number: int, _frame: object) -> NoReturn:
    # Wrappers and shells often deliver a signal twice, and the second must not cut the withdrawal short.
    _on_signals(lambda _number, _frame: None)
    raise Interrupted


def _withdraw(waiter: Waiter, output: Output) -> None:
    try:
        answer = waiter.withdraw()
    except Problem as problem:
        output.note(problem.entry, **problem.values)
        output.note("not_withdrawn")
        return
    if answer.status == "withdrawn":
        output.outcome(answer)
    elif answer.status == "pending":
        output.note("not_withdrawn")
    else:
        output.note("already_ended", status=answer.status)


def _ask(client: Client, output: Output) -> int:
    waiter = Waiter(client, output, Patience())
    try:
        answer = waiter.outcome()
    except Interrupted:
        if client.may_exist:
            _withdraw(waiter, output)
        raise
    output.outcome(answer)
    return EXIT_CODES[answer.status]


def main(arguments: list[str]) -> int:
    """Asks for an approval, waits for the outcome, and returns the exit code."""
    options = parse(arguments)
    load_env()
    output = Output(os.environ.get(TOKEN, "").strip(), as_json=options.json)
    try:
        _on_signals(_interrupt)
        try:
            settings = load_settings(os.environ)
            output.text = read_text(options.text)
            request = compose(output.text, options.file, options.key)
            return _ask(Client(settings, request), output)
        except Problem as problem:
            output.note(problem.entry, **problem.values)
            return problem.exit_code
    except Interrupted:
        return INTERRUPTED
