import pytest


@pytest.fixture(scope="session")
def model():
    for module in ("fastapi", "uvicorn"):
        pytest.importorskip(module, reason="needs the `serve` extra")
    from headsel.service.models import LiveModel

    return LiveModel()


@pytest.fixture
def connect(model):
    """A client of a fresh server in this process."""
    from fastapi.testclient import TestClient

    from headsel.service.access import Access
    from headsel.service.app import create_app

    def make(rules=None, **access):
        return TestClient(create_app(model, rules, Access(**access)), base_url="http://localhost")

    return make


@pytest.fixture
def client(connect):
    with connect() as made:
        yield made
