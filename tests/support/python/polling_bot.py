"""A python-telegram-bot bot with the habits that could hide an update from a counter. It never calls `flush`."""

from __future__ import annotations

import json
import sys

from telegram import Update
from telegram.ext import (
    Application,
    ApplicationHandlerStop,
    CommandHandler,
    ContextTypes,
    DictPersistence,
    MessageHandler,
    filters,
)

from footfall import Footfall

GIVEN = json.load(sys.stdin)

persistence = DictPersistence()
application = Application.builder().token("1:not-a-real-token").base_url(GIVEN["telegram"])
app = application.persistence(persistence).build()


async def ban(_update: Update, _context: ContextTypes.DEFAULT_TYPE) -> None:
    raise ApplicationHandlerStop


async def buy(update: Update, context: ContextTypes.DEFAULT_TYPE) -> None:
    counter.track(update, "checkout")
    # A bot may queue objects of its own, which are no updates.
    await context.update_queue.put("a reminder")
    await context.bot.send_message(1, "bought")


async def paid(update: Update, context: ContextTypes.DEFAULT_TYPE) -> None:
    counter.track(update, "purchase", from_channel="blog")
    await context.bot.send_message(1, "paid")


async def fail(_update: Update, _context: ContextTypes.DEFAULT_TYPE) -> None:
    raise RuntimeError("the bot's own fault")


app.add_handler(MessageHandler(filters.Regex("spam"), ban), group=-1)
app.add_handler(CommandHandler("buy", buy))
app.add_handler(CommandHandler("fail", fail))
app.add_handler(MessageHandler(filters.SUCCESSFUL_PAYMENT, paid))

counter = Footfall(GIVEN["url"], GIVEN["botId"], GIVEN["key"], flush_interval=3600).attach(app)
app.run_polling()
print(json.dumps({"persistedUsers": sorted(persistence.user_data or {})}))
