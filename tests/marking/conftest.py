import pytest

from mazeviz.tracing import forks


@pytest.fixture(autouse=True, scope="module")
def no_process_is_left():
    yield
    forks.end_all()
