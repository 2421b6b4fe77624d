import os
import shutil

import pytest


@pytest.fixture(scope="session")
def missing():
    """In CI a missing tool is a failure, elsewhere a skip."""
    stop = pytest.fail if os.environ.get("HEADSEL_REQUIRE_ALL") else pytest.skip
    return lambda what: stop(f"needs {what}")


@pytest.fixture(scope="module")
def browser(missing):
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    program = next(found, None) or missing("Chromium on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("playwright")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
