"""The routes, which parse and call."""

from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from pydantic import TypeAdapter, ValidationError
from starlette.exceptions import HTTPException

from headsel import __version__
from headsel.languages import languages
from headsel.service import errors, schema
from headsel.service.access import Access
from headsel.service.desk import Desk, example
from headsel.service.documents import file_bytes, read_upload
from headsel.service.gate import Gate
from headsel.service.lanes import Lane

LONG_BODY, LONG_HEADLINE = 10_000, 200  # characters; the check's time grows with their product
QUICK_PLACES, SLOW_PLACES = 64, 16
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_ID: TypeAdapter[str | int] = TypeAdapter(schema.Id)


def create_app(desk: Desk, access: Access) -> FastAPI:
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
    app.include_router(_api(desk), dependencies=bearer, responses=_failures(401))

    @app.get("/healthz")
    async def health() -> schema.Health:
        return schema.Health(status="ok", version=__version__)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    @app.api_route("/page/{name}", methods=["GET", "HEAD"], include_in_schema=False)
    def page(name: str = "index.html") -> Response:
        for file in (files("headsel.service") / "page").iterdir():
            if file.name == name and (kind := _TYPES.get(PurePath(name).suffix)):
                return Response(file.read_bytes(), media_type=kind)
        raise HTTPException(404)

    return app


def _api(desk: Desk) -> APIRouter:
    """Long articles and batches have their own lane, as do files, so others don't wait.

    A generator runs in that lane too: it may be slow, and need not be safe for threads.
    Whatever waits for a chat model does so in another, and for the meaning check, in a third.
    """
    api = APIRouter(prefix="/v1")
    quick, slow, reading = Lane(2, QUICK_PLACES), Lane(1, SLOW_PLACES), Lane(1, SLOW_PLACES)
    meaning = Lane(1, QUICK_PLACES)
    writing = Lane(4, SLOW_PLACES) if desk.has_chat else slow
    failures = _failures(403, 408, 413, 415, 422, 503)
    post = partial(api.post, responses=failures, response_model_exclude_unset=True)

    @post("/headlines")
    async def headlines(asked: schema.Question) -> schema.Reply:
        """Words, phrases and drafts for an article, and the findings in its headline."""
        is_long = len(asked.body) > LONG_BODY or len(asked.headline or "") > LONG_HEADLINE
        if desk.writer(asked) is not None:
            lane = writing
        elif desk.meaning and asked.meaning and (asked.headline or asked.n):
            lane = meaning
        else:
            lane = slow if is_long else quick
        return (await lane.run([partial(desk.answer, asked)]))[0]

    @post("/headlines/batch")
    async def batch(asked: schema.Questions) -> schema.Replies:
        """The same for several articles, in order. A bad one has an `error` in its place."""
        lane = meaning if desk.meaning and desk.generator is None else writing
        results = await lane.run(partial(_answer_or_fail, desk, item) for item in asked.articles)
        return schema.Replies(results=results)

    @post("/documents", openapi_extra={"requestBody": {"required": True, "content": _FILE}})
    async def documents(
        content: Annotated[bytes, Depends(file_bytes)], name: Annotated[str, Query(max_length=255)]
    ) -> schema.Document:
        """The text of a .txt, .docx or .html file, from its bytes. `name` gives its format."""
        return (await reading.run([partial(read_upload, content, name)]))[0]

    @api.get("/settings")
    async def settings() -> schema.Settings:
        """The desk's limit on length, its checks, and the languages that a question may name."""
        return schema.Settings(
            max_chars=desk.rules.max_chars,
            count=desk.rules.count,
            meaning=desk.meaning is not None,
            chat=desk.has_chat,
            languages=[*languages()],
        )

    @api.get("/example", name="example")
    async def sample() -> schema.Text:
        """A Telugu article to try, written by a language model."""
        return schema.Text(text=example())

    return api


def _answer_or_fail(desk: Desk, item: object) -> schema.Reply | schema.Failure:
    """One article of a batch, as it was sent."""
    try:
        return desk.answer(schema.Question.model_validate(item))
    except Exception as error:
        failure = schema.Failure(error=errors.explain(error)[1])
    if isinstance(item, dict):
        with suppress(ValidationError):
            failure.id = _ID.validate_python(item.get("id"), strict=True)
    return failure


def _failures(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {s: {"model": schema.Failure, "description": errors.KINDS[s]} for s in statuses}


async def _refuse(_: Request, error: Exception) -> Response:
    return errors.response(error)
