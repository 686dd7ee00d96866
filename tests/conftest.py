import os
from pathlib import Path

import esper
import pytest
from click.testing import CliRunner
from hypothesis import settings

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty user's folder, and no world left over from another test."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GLOBALRAIL_HOME", str(folder))
    yield folder
    esper.switch_world("default")
    for world in esper.list_worlds():
        if world != "default":
            esper.delete_world(world)


@pytest.fixture
def write(home):
    """Writes a file into the user's folder, and returns its path."""

    def write(name, content):
        path = home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def cli():
    """Runs `globalrail` in this process. A traceback fails the test."""
    from game.cli import cli as group

    return lambda *words: CliRunner().invoke(group, list(map(str, words)), catch_exceptions=False)


@pytest.fixture(scope="session")
def outside_data():
    """Public files that other people made, which are kept outside the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside test data is not beside this checkout")
    return folder
