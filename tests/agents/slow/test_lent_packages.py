"""What the WebAssembly sandbox can import beyond the standard library."""

import pytest

from threadesk.adapters.sandbox.pool import Limits, Sandbox

PROGRAM = """
def main(source, note):
    note("began")
    names = {}
    exec(source, names)
    return names.get("result")
"""

RUN_PYTEST = """
import pytest
open("test_it.py", "w").write("def test_it(tmp_path): assert tmp_path.is_dir()")
options = "--capture=sys -pno:faulthandler -pno:cacheprovider -pno:logging --confcutdir=/data --basetemp=/data/tmp"
result = int(pytest.main(options.split()))
"""


@pytest.fixture(scope="module")
async def sandbox(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("THREADESK_HOME", str(tmp_path_factory.mktemp("home")))
        async with Sandbox(PROGRAM, Limits(seconds=30, packages=("markdown-it-py",))) as sandbox:
            await sandbox.run("")
            yield sandbox


async def test_pytest_runs_and_the_compiling_leaves_no_trace_in_the_notes(sandbox):
    run = await sandbox.run(RUN_PYTEST)
    assert (run.result, run.notes) == (0, ('"began"',))


async def test_a_listed_package_comes_with_its_dependencies_and_its_version(sandbox):
    run = await sandbox.run(
        "import importlib.metadata, markdown_it, mdurl\n"
        "assert importlib.metadata.version('mdurl') == mdurl.__version__\n"
        "result = markdown_it.MarkdownIt().renderInline('*a*')"
    )
    assert run.result == "<em>a</em>"


async def test_an_installed_package_that_is_not_listed_is_absent(sandbox):
    run = await sandbox.run("try: import dotenv\nexcept ModuleNotFoundError as error: result = error.name")
    assert run.result == "dotenv"


@pytest.mark.parametrize("path", ["/packages/new.py", "/packages/mdurl/new.py", "/bytecode/new.pyc"])
async def test_code_can_leave_nothing_for_a_later_run(sandbox, path):
    run = await sandbox.run(f"try: open({path!r}, 'w')\nexcept OSError: result = 'refused'")
    assert run.result == "refused"
