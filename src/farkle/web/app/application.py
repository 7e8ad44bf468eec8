"""The API as an ASGI application, and its replies to errors."""

import sqlite3
from collections.abc import Iterable
from importlib import import_module
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from farkle.analysis.history.database import explain_error
from farkle.errors import FarkleError
from farkle.web.app.problems import Problem, RefusalError, for_the_page
from farkle.web.app.request_words import fault_words
from farkle.web.app.services import Services
from farkle.web.app.solves import PendingError

ROUTE_MODULES = (
    *("rules", "advice", "games", "status", "links"),
    *("study", "companion", "progress", "backup"),
)
"""The modules in `routes`. Those that a visit needs first come first."""


def add_routes(app: FastAPI, module: str) -> None:
    router = import_module(f"farkle.web.app.routes.{module}").router
    app.include_router(router, prefix="/api", responses={"4XX": {"model": Problem}})


def create_app(services: Services, modules: Iterable[str] = ROUTE_MODULES) -> FastAPI:
    """The API alone. It serves no files and checks no caller: the platform adds both."""
    # FastAPI's documentation pages load their scripts from another site.
    app = FastAPI(title="Farkle", version=version("farkle-solver"), docs_url=None, redoc_url=None)
    app.state.services = services
    for module in modules:
        add_routes(app, module)
    for error in (
        PendingError,
        RefusalError,
        FarkleError,
        RequestValidationError,
        HTTPException,
        sqlite3.Error,
    ):
        app.add_exception_handler(error, _error_response)
    return app


async def _error_response(request: Request, error: Exception) -> Response:
    match error:
        case PendingError():
            return JSONResponse(error.progress.model_dump(), 202)
        case RefusalError():
            refusal = error
        case RequestValidationError():
            refusal = RefusalError("invalid", _fields(error))
        case HTTPException(status_code=400):
            refusal = RefusalError("invalid", {"body": "The request cannot be read."}, 400)
        case HTTPException():
            refusal = RefusalError(
                "missing", {"address": "There is nothing here."}, error.status_code
            )
        case sqlite3.Error():
            failure = "Cannot read the games" if request.method == "GET" else "Nothing was saved"
            message = f"{failure}: {explain_error(error)}, then try again."
            refusal = RefusalError("storage", {"storage": message})
        case FarkleError():
            refusal = RefusalError("invalid", {"request": for_the_page(error)})
    return refusal.response()


def _fields(error: RequestValidationError) -> dict[str, str]:
    tag = error.body.get("type") if isinstance(error.body, dict) else None
    fields = {}
    for mistake in error.errors()[:20]:
        source, *path = mistake["loc"]
        if mistake["type"].startswith("union_tag"):
            path = ["type"]
        elif mistake["type"] == "json_invalid":
            path = []
        elif path and path[0] == tag:  # Pydantic names the kind of entry before the field.
            path = path[1:]
        field = ".".join(map(str, path)) or source
        cause = mistake.get("ctx", {}).get("error")
        if isinstance(cause, FarkleError):
            fields[field] = for_the_page(cause)
        else:
            fields[field] = fault_words([source, *path], mistake)
    return fields
