import pytest

from headsel import HeadlineSelector


@pytest.fixture(scope="session")
def selector():
    return HeadlineSelector.pretrained("auto")


@pytest.fixture(scope="session")
def connect(selector):
    """A client of a fresh server in this process."""
    from fastapi.testclient import TestClient

    from headsel.service import Access, Desk, create_app

    def make(rules=None, generator=None, language=None, meaning=None, **access):
        desk = Desk(lambda: selector, rules, generator, language=language, meaning=meaning)
        app = create_app(desk, Access(**access))
        return TestClient(app, base_url="http://localhost")

    return make


@pytest.fixture(scope="module")
def client(connect):
    with connect() as made:
        yield made
