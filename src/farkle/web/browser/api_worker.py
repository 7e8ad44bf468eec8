"""The API, called in a worker with no socket between."""

from collections.abc import MutableMapping
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from farkle.analysis.history.database import Database
from farkle.web.app.application import ROUTE_MODULES, add_routes, create_app
from farkle.web.app.services import Services
from farkle.web.browser.device import Device, Host
from farkle.web.browser.solves import DeviceSolves, SolverWorker

Reply = tuple[int, list[tuple[str, str]], bytes]
"""The status, the headers and the body."""

_NO_ROUTE = 404, 405


class _DeviceDatabase(Database):
    """A single file in memory, which js/store.js copies to the browser's storage."""

    JOURNAL = "MEMORY"

    def reopen(self) -> None:
        self.close()
        Database.__init__(self, self.path)


class Api:
    def __init__(self, host: Host, solver: SolverWorker, database_file: str) -> None:
        self._device = Device(host)
        self._database = _DeviceDatabase(Path(database_file))
        self.solves = DeviceSolves(self._device, solver)
        self._services = Services(self._database, self.solves)
        self._app = create_app(self._services, ())
        self._routes_to_add = list(ROUTE_MODULES)

    def reopen(self) -> None:
        """The database file has been replaced, as by another tab's entry."""
        self._database.reopen()
        self._services.changes.announce_all()

    async def request(self, method: str, address: str, content_type: str, body: str) -> Reply:
        """`address` is the path and query below /api."""
        ask = partial(self._routed, method, address, content_type, body)
        return await self._device.with_all_modules(ask)

    async def _routed(self, *request: str) -> Reply:
        """Routes take a second to set up, so they are added only until one has the request."""
        while (reply := await self._request(*request))[0] in _NO_ROUTE and self._routes_to_add:
            add_routes(self._app, self._routes_to_add[0])
            del self._routes_to_add[0]
        return reply

    async def _request(self, method: str, address: str, content_type: str, body: str) -> Reply:
        path, _, query = f"/api{address}".partition("?")
        scope = {
            "type": "http",
            "http_version": "1.1",
            "method": method,
            "scheme": "https",
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(b"host", b"localhost"), (b"content-type", content_type.encode())],
        }
        sent: list[MutableMapping[str, Any]] = []

        async def receive() -> dict[str, Any]:
            return {"type": "http.request", "body": body.encode()}

        async def send(message: MutableMapping[str, Any]) -> None:
            sent.append(message)

        await self._app(scope, receive, send)
        start, *parts = sent
        headers = [(name.decode(), value.decode()) for name, value in start["headers"]]
        return start["status"], headers, b"".join(part["body"] for part in parts)
