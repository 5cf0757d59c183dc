import gc
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")
# Hundreds of tests start Python, and each would otherwise compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    """Each full collection of garbage would otherwise scan every module and test again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def state_folders(tmp_path_factory):
    return tmp_path_factory.mktemp("state")


@pytest.fixture(autouse=True)
def own_state_folder(state_folders, monkeypatch):
    """No test sees, or leaves, a real user's unsaved edits."""
    folder = Path(tempfile.mkdtemp(dir=state_folders))
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    monkeypatch.setattr("mazeviz.ui.recovery.user_state_path", lambda *_, **__: folder)
