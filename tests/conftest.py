import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=25)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def store_path(tmp_path, monkeypatch):
    """No test touches the store of whoever runs it."""
    monkeypatch.setenv("JUNGLEBOARD_STORE", str(tmp_path / "store"))
    return tmp_path / "store/store.db"
