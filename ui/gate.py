"""Keeping other web sites out of the explorer, and the explorer away from other sites."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'self'"
"""Whatever gets into a page, the browser will fetch nothing from elsewhere for it."""


class Gate:
    """Refuses a foreign Host or Origin before Streamlit sees it.

    Streamlit checks Host on WebSockets only, and to judge a foreign Origin it asks a public
    service for this machine's address.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = POLICY
            await send(message)

        if scope["type"] == "lifespan" or self._admits(Headers(scope=scope)):
            await self._app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            refusal = (
                f"The explorer answers its own pages only, at {', '.join(self._hosts)}. "
                "To reach it by another name, give that name to --address."
            )
            await PlainTextResponse(refusal, 403)(scope, receive, send)

    def _admits(self, headers: Headers) -> bool:
        host = headers.get("host", "")
        own = f"http://{host}"
        try:
            known = urlsplit(own).hostname in self._hosts
        except ValueError:
            return False
        return known and headers.get("origin", own) in (own, f"https://{host}")
