"""What a browser can ask for, and who is let in."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlencode

from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from engine.refusal import Refusal
from saves.guests import Guest, cookie_for, login_name
from saves.home import Home
from tui.hosting.connections import REVOKED, Connections
from tui.player.table import PlayersTable
from tui.web.assets import ASSETS, VERSION
from tui.web.limits import Rates, are_too_long
from tui.web.page import Page
from tui.web.visit import BUSY, OUTDATED, UNINVITED, Visit

COOKIE = "barrow"
_COOKIE_SECONDS = 400 * 24 * 60 * 60  # The most that browsers allow. Every visit starts it again.
_MOST_LINKS_IN_A_BROWSER = 8
_LOCK_PATIENCE = 2
_STRANGER = "This page needs a link from whoever invited you. If you had one, ask them for a new one."
_UNREADABLE = "The host cannot read its invitations."
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}

# The guests whose links a browser has opened, the latest first, by the cookie for each.
Known = dict[str, Guest]


class Site:
    """The page's routes. All work on the fight is done on one thread, so a wait for the lock holds up no SSH guest."""

    def __init__(self, connections: Connections) -> None:
        self._connections, self._rates = connections, Rates()
        self._table = PlayersTable(Home(connections.home.root, _LOCK_PATIENCE))
        self._worker = ThreadPoolExecutor(1, "pages")
        self.app = Starlette(
            routes=[
                Route("/j/{secret}", self._guarded(self._join)),
                Route("/", self._guarded(self._page)),
                Route("/{path:path}", self._guarded(self._asset)),
                WebSocketRoute("/live", self._live),
            ]
        )

    def close(self) -> None:
        self._worker.shutdown()

    def _guarded(
        self, answer: Callable[[Request, Known], Awaitable[Response]]
    ) -> Callable[[Request], Awaitable[Response]]:
        """An endpoint that answers only a guest. A stranger gets the same words, whatever the path."""

        async def endpoint(request: Request) -> Response:
            if are_too_long(request.headers.raw):
                return _refusal("The request's headers are too long.", 431)
            try:
                known = self._known(request)
            except Refusal:
                return _refusal(_UNREADABLE, 503)
            if not self._allows(request, known):
                return _refusal("Too many requests. Wait a moment.", 429, {"Retry-After": "6"})
            if not known:
                return _refusal(_STRANGER, 403)
            response = await answer(request, known)
            response.headers.update(_HEADERS)
            return response

        return endpoint

    def _known(self, request: HTTPConnection) -> Known:
        """The guests that a request proves itself to be. A link that does not work proves none, whatever the cookie."""
        cookies = request.cookies.get(COOKIE, "").split(".")[:_MOST_LINKS_IN_A_BROWSER]
        link = [cookie_for(secret)] if (secret := request.path_params.get("secret")) else []
        guests, known = self._connections.guests.everyone(), Known()
        for cookie in (*link, *cookies):
            if guest := next((guest for guest in guests if guest.owns(cookie)), None):
                known |= {} if guest in known.values() else {cookie: guest}
        return known if set(link) <= known.keys() else {}

    def _allows(self, request: HTTPConnection, known: Known) -> bool:
        """Count a request against its guest or, so that strangers use up no guest's share, against its address."""
        address = request.client.host if request.client else ""
        return self._rates.allow(
            f"requests from {_chosen(request, known)[1].name}" if known else f"strangers at {address}"
        )

    async def _join(self, request: Request, known: Known) -> Response:
        # The address names the guest, so that a tab stays theirs when another's link is opened in the next.
        address = f"/?{urlencode({'as': next(iter(known.values())).name})}"
        return _with_cookie(RedirectResponse(address, 303), request, known)

    async def _page(self, request: Request, known: Known) -> Response:
        guest = _chosen(request, known)[1]
        others = [other.name for other in known.values() if other != guest]
        html = await asyncio.wrap_future(self._worker.submit(Page(self._table, guest.name).whole, others))
        return _with_cookie(HTMLResponse(html), request, known)

    async def _asset(self, request: Request, known: Known) -> Response:
        if asset := ASSETS.get(request.path_params["path"]):
            return Response(asset.content, media_type=asset.media_type)
        return _refusal("There is no such page.", 404)

    async def _live(self, socket: WebSocket) -> None:
        """Keep a page up to date, and take its actions.

        A browser cannot tell a refused socket from a dropped link, so one of our own is accepted, and then told why.
        """
        if are_too_long(socket.headers.raw) or not _is_from_our_page(socket):
            await socket.close()
            return
        await socket.accept()
        ending = BUSY, _UNREADABLE
        with suppress(Refusal):
            known, name = self._known(socket), socket.query_params.get("as", "")
            known = {cookie: guest for cookie, guest in known.items() if not name or _is_asked_for(socket, guest)}
            if not self._allows(socket, known):
                ending = BUSY, "Too many requests."
            elif not known:
                ending = UNINVITED, REVOKED
            elif socket.query_params.get("version", VERSION) != VERSION:
                ending = OUTDATED, ""
            else:
                cookie, guest = _chosen(socket, known)
                visit = Visit(socket, cookie, Page(self._table, guest.name), self._worker, self._rates)
                await visit.run(self._connections)
                return
        await socket.close(*ending)


def _refusal(words: str, status: int, headers: dict[str, str] | None = None) -> Response:
    """A page of a few words. It is HTML, since a phone shows plain text in one tiny line."""
    head = '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="dark light">'
    html = f'<!doctype html><html lang="en">{head}<title>Sorry</title><h3>{words}</h3></html>'
    return HTMLResponse(html, status, _HEADERS | (headers or {}))


def _chosen(request: HTTPConnection, known: Known) -> tuple[str, Guest]:
    """The guest whom a request asks to be, or else the one whose link was opened last."""
    return min(known.items(), key=lambda one: not _is_asked_for(request, one[1]))


def _is_asked_for(request: HTTPConnection, guest: Guest) -> bool:
    """Whether a request names a guest. A new invitation over SSH can change how the name is spelt."""
    return login_name(request.query_params.get("as", "")).lower() == login_name(guest.name).lower()


def _is_from_our_page(socket: WebSocket) -> bool:
    """Whether a socket's origin is the address that it was opened to.

    A tunnel may pass that address as X-Forwarded-Host, which no page can put on a socket.
    """
    hosts = filter(None, (socket.headers.get(name) for name in ("host", "x-forwarded-host")))
    schemes = ("https",) if socket.scope["scheme"] == "wss" else ("http", "https")
    return socket.headers.get("origin") in [f"{scheme}://{host}" for host in hosts for scheme in schemes]


def _with_cookie(response: Response, request: Request, known: Known) -> Response:
    # Lax, since a strict cookie is not sent after a link in a chat or a mail has been followed.
    is_secure = request.scope["scheme"] == "https"
    response.set_cookie(COOKIE, ".".join(known), _COOKIE_SECONDS, secure=is_secure, httponly=True, samesite="lax")
    return response
