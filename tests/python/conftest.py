import os
from pathlib import Path

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def art(root):
    return root / "examples/tutorial"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))
