"""Reads what a person types, and tells it from what was pasted or typed ahead."""

import os
import select
import sys
import termios
from typing import Any, TextIO

from prompt_toolkit import PromptSession
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input import create_input
from prompt_toolkit.input.typeahead import clear_typeahead, get_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.output.vt100 import Vt100_Output

from threadesk.bot.cli.terminal.answers import Interrupted
from threadesk.bot.cli.terminal.view import inert


class _Unseen(Processor):
    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        return Transformation([], lambda _: 0, lambda _: 0)


def _in_burst(event: KeyPressEvent) -> bool:
    """More keys came with this one: a paste, on a terminal that does not mark them."""
    return bool(event.key_processor.input_queue)


def _writing() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter")
    @keys.add("c-j")
    def _enter(event: KeyPressEvent) -> None:
        if _in_burst(event):
            event.current_buffer.insert_text("\n")
        else:
            event.current_buffer.validate_and_handle()

    keys.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
    return keys


def _deciding() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter")
    @keys.add("c-j")
    def _enter(event: KeyPressEvent) -> None:
        event.app.exit(result="" if _in_burst(event) else event.current_buffer.text)

    keys.add(Keys.BracketedPaste)(lambda event: event.app.exit(result=""))
    return keys


class Keyboard:
    def __init__(self, out: TextIO) -> None:
        self._input, self._output = create_input(), Vt100_Output.from_pty(out)
        self._output.enable_cpr = False  # the terminal's reply would count as typing
        self._history = InMemoryHistory()

    async def message(self) -> str:
        return await self._read("> ", key_bindings=_writing(), history=self._history)

    async def text(self, label: str = "", default: str = "") -> str:
        return await self._read(f"{label}> ", default, key_bindings=_writing())

    async def secret(self, label: str) -> str:
        self._forget()
        return await self._read(f"{label}> ", input_processors=[_Unseen()])

    async def decision(self, label: str) -> str:
        """Only what is typed from now on. A paste gives ""."""
        self._forget()
        return (await self._read(f"{label} > ", key_bindings=_deciding())).casefold()

    def typed_ahead(self) -> str:
        """Takes the lines that wait unread, so that they answer nothing that appears after them."""
        typed = "".join(key.data for key in get_typeahead(self._input))
        while select.select([sys.stdin], [], [], 0)[0]:
            line = os.read(sys.stdin.fileno(), 1 << 16)
            if not line:
                break
            typed += line.decode(errors="replace")
        return "\n".join(typed.splitlines()).strip()

    def _forget(self) -> None:
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
        clear_typeahead(self._input)

    async def _read(self, label: str, default: str = "", **options: Any) -> str:
        session = PromptSession[str](
            inert(label), input=self._input, output=self._output, interrupt_exception=Interrupted, **options
        )
        return (await session.prompt_async(default=default, handle_sigint=False)).strip()
