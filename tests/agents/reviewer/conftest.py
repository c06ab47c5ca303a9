import pytest

from threadesk.agents.review import Submission
from threadesk.agents.reviewer.verdict import Reviewer


@pytest.fixture(scope="session")
def sandbox_home(tmp_path_factory):
    """Shared, so that the runtime is unpacked once."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture(autouse=True)
def home(sandbox_home, monkeypatch):
    monkeypatch.setenv("THREADESK_HOME", str(sandbox_home))


@pytest.fixture(scope="package")
async def review(sandbox_home):
    reviewer = Reviewer()

    async def review(code, *examples, **fields):
        return await reviewer.review(Submission(code=code, examples=examples, **fields))

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("THREADESK_HOME", str(sandbox_home))
        async with reviewer:
            yield review


def function(body, before=""):
    return f'{before}\ndef f(n):\n    """Documented."""\n    {body}\n'
