import pytest

from mazeviz.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*argv):
        return main([str(arg) for arg in argv]), *capsys.readouterr()

    return run
