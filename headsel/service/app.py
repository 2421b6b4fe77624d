"""The routes, which parse and call."""

from functools import partial
from importlib.resources import files
from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException

from headsel import Rules, __version__
from headsel.service import errors, schema, work
from headsel.service.access import Access
from headsel.service.gate import Gate
from headsel.service.lanes import Lane
from headsel.service.models import LiveModel

LONG_BODY, LONG_HEADLINE = 10_000, 200  # characters; the check's time grows with their product
QUICK_PLACES, SLOW_PLACES = 64, 16
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


def create_app(model: LiveModel, rules: Rules | None, access: Access) -> FastAPI:
    app = FastAPI(
        title="headsel",
        version=__version__,
        servers=[{"url": "."}],  # wherever a proxy puts the schema
        docs_url=None,  # these two pages load their scripts from elsewhere
        redoc_url=None,
        redirect_slashes=False,
        responses=_failures(400, 500),
        exception_handlers={HTTPException: _refuse, RequestValidationError: _refuse},
        # FastAPI's own telemetry would export file names and errors' texts.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.add_middleware(Gate, access=access)
    # The gate checks the token. This only puts it in the schema.
    bearer = [Depends(HTTPBearer(auto_error=False))] if access.token else []
    app.include_router(_api(model, rules), dependencies=bearer, responses=_failures(401))

    @app.get("/healthz")
    async def health() -> schema.Health:
        return schema.Health(status="ok", version=__version__)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    def index() -> Response:
        return page("index.html")

    @app.api_route("/page/{name}", methods=["GET", "HEAD"], include_in_schema=False)
    def page(name: str) -> Response:
        for file in (files("headsel.service") / "page").iterdir():
            if file.name == name and (kind := _TYPES.get(PurePath(name).suffix)):
                return Response(file.read_bytes(), media_type=kind)
        raise HTTPException(404)

    return app


def _api(model: LiveModel, rules: Rules | None) -> APIRouter:
    """Long articles and batches have their own lane, as do files, so others don't wait."""
    api = APIRouter(prefix="/v1")
    quick, slow, reading = Lane(2, QUICK_PLACES), Lane(1, SLOW_PLACES), Lane(1, SLOW_PLACES)
    failures = _failures(403, 408, 413, 415, 422, 503)
    post = partial(api.post, responses=failures, response_model_exclude_none=True)

    @post("/headlines")
    async def headlines(asked: schema.Question) -> schema.Reply:
        """Words, phrases and drafts for an article, and the findings in its headline."""
        is_long = len(asked.body) > LONG_BODY or len(asked.headline or "") > LONG_HEADLINE
        lane = slow if is_long else quick
        [reply] = await lane.run([partial(work.answer, model.selector, rules, asked)])
        return reply

    @post("/headlines/batch")
    async def batch(asked: schema.Questions) -> schema.Replies:
        """The same for several articles, in order. A bad one has an `error` in its place."""
        answer = partial(work.answer_or_fail, model.selector, rules)
        results = await slow.run(partial(answer, article) for article in asked.articles)
        return schema.Replies(results=results)

    @post("/documents", openapi_extra={"requestBody": {"required": True, "content": _FILE}})
    async def documents(
        request: Request, name: Annotated[str, Query(max_length=255)]
    ) -> schema.Document:
        """The text of a .txt, .docx or .html file, from its bytes. `name` gives its format."""
        [document] = await reading.run([partial(work.read, await request.body(), name)])
        return document

    @api.get("/example")
    async def example() -> schema.Text:
        """A Telugu article to try, written by a language model."""
        return schema.Text(text=work.example())

    return api


def _failures(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {s: {"model": schema.Failure, "description": errors.KINDS[s]} for s in statuses}


async def _refuse(_: Request, error: Exception) -> Response:
    return errors.response(error)
