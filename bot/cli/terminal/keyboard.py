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

from threadesk.bot.cli.terminal.errors import Interrupted
from threadesk.bot.cli.terminal.view import inert


class _HiddenInput(Processor):
    """Shows nothing of what is typed, not even its length."""

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        return Transformation([], lambda _: 0, lambda _: 0)


def _in_burst(event: KeyPressEvent) -> bool:
    """Whether more keys came with this one, as in a paste on a terminal that does not mark pastes."""
    return bool(event.key_processor.input_queue)


def _text_keys() -> KeyBindings:
    """Keys for text: Enter sends it, while Alt-Enter and a pasted line break start a new line."""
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


def _decision_keys() -> KeyBindings:
    """Keys for a decision: a paste ends the input with nothing."""
    keys = KeyBindings()

    @keys.add("enter")
    @keys.add("c-j")
    def _enter(event: KeyPressEvent) -> None:
        event.app.exit(result="" if _in_burst(event) else event.current_buffer.text)

    keys.add(Keys.BracketedPaste)(lambda event: event.app.exit(result=""))
    return keys


class Keyboard:
    """Reads from the terminal. Ctrl-C raises Interrupted, and Ctrl-D EOFError."""

    def __init__(self, out: TextIO) -> None:
        self._input = create_input()
        self._output = Vt100_Output.from_pty(out)
        self._output.enable_cpr = False  # the terminal's reply would count as typing
        self._history = InMemoryHistory()

    async def message(self) -> str:
        return await self._read("> ", key_bindings=_text_keys(), history=self._history)

    async def text(self, label: str = "", default: str = "") -> str:
        return await self._read(f"{label}> ", default, key_bindings=_text_keys())

    async def secret(self, label: str) -> str:
        self._discard_typed_ahead()
        return await self._read(f"{label}> ", input_processors=[_HiddenInput()])

    async def decision(self, label: str) -> str:
        """Reads a word that is typed from now on, in lower case. A paste gives an empty string."""
        self._discard_typed_ahead()
        return (await self._read(f"{label} > ", key_bindings=_decision_keys())).casefold()

    def typed_ahead(self) -> str:
        """Takes the lines that wait unread, so that they answer nothing that appears after them."""
        typed = "".join(key.data for key in get_typeahead(self._input))
        while select.select([sys.stdin], [], [], 0)[0]:
            line = os.read(sys.stdin.fileno(), 1 << 16)
            if not line:
                break
            typed += line.decode(errors="replace")
        return "\n".join(typed.splitlines()).strip()

    def _discard_typed_ahead(self) -> None:
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
        clear_typeahead(self._input)

    async def _read(self, label: str, default: str = "", **options: Any) -> str:
        session = PromptSession[str](
            inert(label), input=self._input, output=self._output, interrupt_exception=Interrupted, **options
        )
        return (await session.prompt_async(default=default, handle_sigint=False)).strip()
