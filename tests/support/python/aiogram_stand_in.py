"""As much of aiogram 3's calling convention as footfall.py meets, as neither Debian nor conda-forge has aiogram."""

from __future__ import annotations

import functools
from types import SimpleNamespace
from typing import Any, Awaitable, Callable


class Model:
    """Like aiogram's types: absent fields are None, `from` is `from_user`, and no part knows its update."""

    def __init__(self, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            setattr(self, "from_user" if name == "from" else name, Model(value) if isinstance(value, dict) else value)

    def model_dump(self, *, exclude_none: bool = False, warnings: bool = True) -> dict[str, Any]:
        return {
            name: value.model_dump(exclude_none=exclude_none) if isinstance(value, Model) else value
            for name, value in vars(self).items()
            if value is not None or not exclude_none
        }


class Dispatcher:
    def __init__(self, handler: Callable[[Any], Awaitable[object]]) -> None:
        self._handler = handler
        self._middlewares: list[Callable[..., Awaitable[object]]] = []
        self.update = SimpleNamespace(outer_middleware=self._middlewares.append)

    async def feed_update(self, bot: object, update: Model) -> object:
        """A middleware gets the next step, the update and a dict. The handler gets only the event inside."""

        async def handle(update: Model, _data: dict[str, Any]) -> object:
            return await self._handler(next(value for value in vars(update).values() if isinstance(value, Model)))

        step: Callable[..., Awaitable[object]] = handle
        for middleware in reversed(self._middlewares):
            step = functools.partial(middleware, step)
        return await step(update, {"bot": bot})

    async def feed_raw_update(self, bot: object, update: dict[str, Any]) -> object:
        return await self.feed_update(bot, Model(update))


def bot_named(username: str | None) -> object:
    """Without a name it is a bot behind a webhook, which has not yet asked Telegram who it is."""
    return SimpleNamespace(_me=username and SimpleNamespace(username=username))
