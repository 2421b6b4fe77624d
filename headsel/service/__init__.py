"""The HTTP API and the editor's page, which `headsel serve` runs. It needs the `serve` extra."""

from headsel.service.access import Access
from headsel.service.app import create_app
from headsel.service.desk import Desk
from headsel.service.gate import Gate
from headsel.service.meaning import Meaning
from headsel.service.server import serve

__all__ = ["Access", "Desk", "Gate", "Meaning", "create_app", "serve"]
