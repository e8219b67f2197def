"""Server-sent events. A page gets the latest of each kind and no backlog, so a slow one costs nothing."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress

import msgspec
from starlette.requests import Request
from starlette.responses import StreamingResponse
from starlette.types import Message, Receive, Scope, Send

from jungleboard.firmware.web.refusal import Refusal

EVERY = 0.045  # seconds between looks at the board
HEARTBEAT = 3.0  # so that a page can tell a quiet board from a lost connection
STALLED = 20.0  # seconds without reading, after which a page is dropped
MAX_STREAMS = 40
MAX_FROM_ONE = 30  # address


class Broadcast:
    def __init__(self, sources: Mapping[str, Callable[[], object]]) -> None:
        self.is_closing = False
        self._sources = sources
        self._values: dict[str, object] = {}
        self._events: dict[str, bytes] = {}
        self._pages: dict[asyncio.Event, str] = {}  # each with its address
        self._watching: asyncio.Task[None] | None = None

    async def stream(self, request: Request) -> StreamingResponse:
        address = request.client.host if request.client else ""
        if len(self._pages) >= MAX_STREAMS or Counter(self._pages.values())[address] >= MAX_FROM_ONE:
            raise Refusal(429, "too-many-pages")
        return _Impatient(self._events_for(address), media_type="text/event-stream")

    async def _events_for(self, address: str) -> AsyncIterator[bytes]:
        news, sent = asyncio.Event(), dict[str, bytes]()
        self._pages[news] = address
        try:
            self._look()
            if self._watching is None or self._watching.done():
                self._watching = asyncio.create_task(self._watch())
            yield b"retry: 1000\n\n"
            while not self.is_closing:
                news.clear()
                fresh, sent = (
                    [event for kind, event in self._events.items() if event is not sent.get(kind)],
                    self._events.copy(),
                )
                yield b"".join(fresh) or b"event: alive\ndata: 1\n\n"
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT):
                        await news.wait()
        finally:
            del self._pages[news]

    async def _watch(self) -> None:
        while self._pages:
            await asyncio.sleep(EVERY)
            self._look()

    def _look(self) -> None:
        values = {kind: source() for kind, source in self._sources.items()}
        changed = [kind for kind, value in values.items() if value != self._values.get(kind)]
        self._values = values
        for kind in changed:
            self._events[kind] = b"event: %b\ndata: %b\n\n" % (
                kind.encode(),
                msgspec.json.encode(values[kind]),
            )
        for news in self._pages if changed or self.is_closing else ():
            news.set()


class _Impatient(StreamingResponse):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_in_time(message: Message) -> None:
            async with asyncio.timeout(STALLED):
                await send(message)

        try:
            with suppress(TimeoutError):
                await super().__call__(scope, receive, send_in_time)
        finally:
            await self.body_iterator.aclose()  # type: ignore[attr-defined]
