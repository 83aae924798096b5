"""The pool in which heavy requests take turns, so that cheap ones never queue behind them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

RETRY_SECONDS = 2
# Less than the two minutes for which the command waits for an answer.
MOST_WAIT_SECONDS = 90


class PoolFullError(Exception):
    """Nothing was done, so the request may be sent again."""


@dataclass
class _Queue:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class Lane:
    """Runs one request of a sender at a time, so senders alternate however many each has sent.

    A place is taken by a request that runs or waits.
    """

    def __init__(self, running: int, places: int, places_per_sender: int) -> None:
        self.places, self.places_per_sender = places, places_per_sender
        self.taken = 0
        self._running = asyncio.Semaphore(running)
        self._queues: dict[str, _Queue] = {}

    @asynccontextmanager
    async def turn(self, sender: str) -> AsyncIterator[None]:
        queue = self._queues.get(sender) or _Queue()
        if queue.length >= self.places_per_sender:
            raise PoolFullError(
                f"You are at the limit of {self.places_per_sender:,} heavy requests at once."
            )
        if self.taken >= self.places:
            raise PoolFullError(
                f"The server is at the limit of {self.places:,} heavy requests at once."
            )
        self._queues[sender] = queue
        queue.length += 1
        self.taken += 1
        try:
            async with AsyncExitStack() as held:
                await self._wait(queue, held)
                yield
        finally:
            queue.length -= 1
            self.taken -= 1
            if not queue.length:
                del self._queues[sender]

    async def _wait(self, queue: _Queue, held: AsyncExitStack) -> None:
        try:
            async with asyncio.timeout(MOST_WAIT_SECONDS):
                await held.enter_async_context(queue.turn)
                await held.enter_async_context(self._running)
        except TimeoutError:
            raise PoolFullError(
                f"This request waited for the limit of {MOST_WAIT_SECONDS} s behind heavy ones."
            ) from None


@dataclass(frozen=True)
class Pool:
    """Strangers have a lane of their own, so they cannot lock out the holders of tokens.

    Few run at once: they share one interpreter, so more would only slow the cheap requests.
    """

    public: Lane = field(default_factory=lambda: Lane(1, places=48, places_per_sender=16))
    tokens: Lane = field(default_factory=lambda: Lane(2, places=1024, places_per_sender=256))
