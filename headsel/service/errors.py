"""The one shape of an error. No message quotes an article, and nor does the log."""

import logging
import traceback
from collections.abc import Mapping
from typing import Any

from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from headsel.errors import HeadselError
from headsel.service.schema import Failure, Problem, Question

KINDS = {
    400: "bad-request",
    401: "token",
    403: "cross-site",
    404: "not-found",
    405: "method",
    408: "timeout",
    413: "too-large",
    415: "content-type",
    422: "invalid",
    500: "internal",
    503: "busy",
}
_FIELDS = {*Question.model_fields, "articles", "name"}


def busy() -> HTTPException:
    return HTTPException(503, "the server is busy; try again in a moment", {"Retry-After": "1"})


def explain(error: Exception) -> tuple[int, Problem]:
    """An error's status, and what the client is told. One that was not foreseen is logged."""
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, RequestValidationError) and isinstance(error.body, bytes):
        status, message = 415, "send JSON, with the header Content-Type: application/json"
    elif isinstance(error, RequestValidationError | ValidationError):
        status, message = 422, _invalid(error.errors()[0])
    elif isinstance(error, HeadselError):
        status, message = 422, str(error)
    else:
        status, message = 500, "the server failed on this request; its log says where"
        frames = traceback.extract_tb(error.__traceback__)
        places = " > ".join(f"{frame.filename}:{frame.lineno}" for frame in frames[-8:])
        # The error's own text may quote the article.
        logging.getLogger("headsel").error("%s at %s", type(error).__name__, places)
    return status, Problem(kind=KINDS.get(status, KINDS[400]), message=message)


def response(error: Exception) -> JSONResponse:
    status, problem = explain(error)
    headers = error.headers if isinstance(error, HTTPException) else None
    return JSONResponse(Failure(error=problem).model_dump(exclude_none=True), status, headers)


def _invalid(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return "the request is not valid JSON"
    if fault["type"] in ("model_type", "model_attributes_type"):
        return "expected a JSON object"
    if fault["type"] == "extra_forbidden":
        return "a field is not known; /openapi.json lists the fields"
    names = [name for name in fault["loc"] if name in _FIELDS] or ["request"]
    return f"{names[-1]}: {fault['msg']}"
