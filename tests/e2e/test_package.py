import shutil
import subprocess
import zipfile
from string import Formatter

import pytest

from tests.support.paths import ROOT
from threadesk.config.catalogue import area

FOLDERS = ("adapters", "agents", "bot", "config")


@pytest.mark.skipif(not shutil.which("uv"), reason="needs uv on PATH")
def test_the_wheel_holds_every_file(tmp_path):
    for name in FOLDERS:
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path)
    files = {
        f"threadesk/{p.relative_to(tmp_path)}" for name in FOLDERS for p in (tmp_path / name).rglob("*") if p.is_file()
    }
    subprocess.run(["uv", "build", "--quiet", "--wheel", tmp_path], check=True, cwd=ROOT)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info" not in name} == files


@pytest.mark.parametrize("name", [path.stem for path in sorted((ROOT / "config/messages").iterdir())])
def test_every_sentence_stands_in_both_languages_with_the_same_blanks(name):
    for key, entry in area(name).items():
        english, korean = (
            {field for _, field, _, _ in Formatter().parse(entry[each])} - {None} for each in ("en", "ko")
        )
        assert english == korean, key
