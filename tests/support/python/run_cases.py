"""Feeds the shared cases to footfall.py in one way, and prints for each what its operator was told."""

from __future__ import annotations

import asyncio
import json
import sys
from typing import Any

from aiogram_stand_in import Dispatcher, bot_named
from footfall import Footfall, Problem

GIVEN = json.load(sys.stdin)


def track(counter: Footfall, event: object, step: dict[str, Any]) -> None:
    for call in step.get("track", []):
        amount, currency, channel = call.get("amount"), call.get("currency"), call.get("fromChannel")
        counter.track(event, call["name"], amount=amount, currency=currency, from_channel=channel)


async def feed_dicts(counter: Footfall, steps: list[dict[str, Any]]) -> None:
    for step in steps:
        counter.count(step["update"])
        track(counter, step["update"], step)


async def feed_aiogram(counter: Footfall, steps: list[dict[str, Any]]) -> None:
    async def handler(event: object) -> None:
        track(counter, event, step)

    dispatcher = Dispatcher(handler)
    counter.attach(dispatcher)
    bot = bot_named(GIVEN["username"])
    for step in steps:
        await dispatcher.feed_raw_update(bot, step["update"])


async def feed_python_telegram_bot(counter: Footfall, steps: list[dict[str, Any]]) -> None:
    from telegram import Update
    from telegram.ext import Application, TypeHandler

    async def handler(update: Update, _context: object) -> None:
        track(counter, update, step)

    application = Application.builder().token("1:not-a-real-token").base_url(GIVEN["telegram"]).updater(None).build()
    application.add_handler(TypeHandler(Update, handler))
    counter.attach(application)
    async with application:
        for step in steps:
            await application.process_update(Update.de_json(step["update"], application.bot))


WAYS = {"dicts": feed_dicts, "aiogram": feed_aiogram, "python-telegram-bot": feed_python_telegram_bot}


async def run(case: dict[str, Any]) -> dict[str, object]:
    problems: list[Problem] = []
    counter = Footfall(
        GIVEN["url"],
        case["botId"],
        case["key"],
        secret=GIVEN.get("secret"),
        flush_interval=3600,
        on_error=problems.append,
        now=lambda: float(GIVEN["now"]),
    )
    await WAYS[GIVEN["way"]](counter, case["steps"])
    return {"flushed": await counter.flush_async(60), "problems": [problem._asdict() for problem in problems]}


print(json.dumps([asyncio.run(run(case)) for case in GIVEN["cases"]]))
