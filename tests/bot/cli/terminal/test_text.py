import io
import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from threadesk.bot.cli.terminal.answers import chosen
from threadesk.bot.cli.terminal.files import MOST_BYTES, compose, save
from threadesk.bot.cli.terminal.view import View, as_json
from threadesk.config.files import ConfigError

PIECES = st.lists(st.sampled_from(["```", "py", "\n", "\r", "\x1b[2J", "\x9b", "[red]", "&#27;", "<b>", "x", "\t"]))


@given(PIECES.map("".join))
def test_markdown_loses_no_word_and_sends_no_command(text):
    View(out := io.StringIO()).markdown(text, exact=True)
    assert {each for each in out.getvalue() if unicodedata.category(each) == "Cc"} <= {"\n", "\t"}
    assert all(out.getvalue().count(word) == text.count(word) for word in ("[red]", "<b>", "&#27;", "x"))


@given(st.text())
def test_json_is_exact_and_one_line(text):
    assert json.loads(as_json(text)) == text
    assert len(as_json(text).splitlines()) == 1


def test_a_label_wins_over_a_position():
    assert [chosen(typed, ["2", "East", "9"]) for typed in ("2", "3", "east", "no")] == ["2", "9", "East", "no"]


def test_a_returned_file_stays_in_its_folder_and_replaces_nothing(tmp_path):
    saved = [save(tmp_path, name, b"x") for name in ("../../a.txt", "/etc/a.txt", ".env", "..")]
    assert saved == [tmp_path / name for name in ("a.txt", "a-2.txt", "env", "file")]


def test_a_file_reads_the_same_however_it_was_saved(tmp_path):
    (path := tmp_path / "a.py").write_bytes("\ufeffx = '```'\r\n# 값\r\n".encode())
    assert compose(["see"], [path]) == "see\n````python\nx = '```'\n# 값\n````"


@pytest.mark.parametrize(("byte", "count", "why"), [(b"\xff", 1, "not UTF-8"), (b"x", MOST_BYTES + 1, "limit")])
def test_an_unusable_file_is_named(tmp_path, byte, count, why):
    (path := tmp_path / "a.py").write_bytes(byte * count)
    with pytest.raises(ConfigError, match=f"a.py is .*{why}"):
        compose([], [path])
