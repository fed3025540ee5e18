"""Counts a Telegram bot's updates in Footfall. Needs Python 3.8 or later, and no packages.

    from footfall import Footfall

    counter = Footfall("https://stats.example.com", "my_bot", os.environ["FOOTFALL_KEY"]).attach(dispatcher)

`attach` takes aiogram's Dispatcher or python-telegram-bot's Application. With anything else, give each update to
`counter.count` as a dict.

Only facts leave the bot: an update's id, time and kind, the user's id, a command's name, a payment's sum, and the
channel that your rules give a /start payload. Language, Premium and the kind of chat leave only while the bot's
settings in Footfall ask for them. Text, names, chat ids, payloads and charge ids never do.

MIT licence. Your Footfall serves the current version at /s/sdk/footfall.py.
"""

from __future__ import annotations

import asyncio
import atexit
import contextlib
import hashlib
import hmac
import inspect
import json
import logging
import math
import os
import random
import re
import sys
import threading
import time
import urllib.error
import urllib.request
import uuid
import weakref
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from typing import Any, Awaitable, Callable, Dict, Iterator, Literal, Mapping, NamedTuple

__all__ = ["Footfall", "Problem"]

# A JSON object from outside, of which nothing is known until it is checked.
_Fields = Mapping[str, Any]
# What waits to be sent. Its keys are those of `POST /api/v1/bots/{id}/events`.
_Item = Dict[str, Any]


class Problem(NamedTuple):
    """What `on_error` is told. `message` holds nothing of an update.

    - `delivery`: a batch did not arrive and will be sent again. Nothing is lost yet, and `updates` are waiting.
    - `dropped`: the queue was full, or the process ended, so `updates` were given up.
    - `rejected`: `updates` could not be read, Footfall would not take them, or `track` was called wrongly.
    """

    code: Literal["delivery", "dropped", "rejected"]
    updates: int
    message: str


class Footfall:
    """Counts one bot's updates, in batches and from a thread of its own.

    Wrong options raise here and in `attach`. After that nothing raises, and only `flush` waits for the network.

    Args:
        url: The address of your Footfall, such as `https://stats.example.com`.
        bot_id: The bot's id in Footfall.
        key: The key that Footfall showed when the bot was added. Not the bot's Telegram token.
        secret: The instance's `HLL_SECRET`. With it, pseudonyms are made here and no Telegram id leaves the bot.
        flush_interval: For how many seconds updates are gathered into a batch.
        max_queue: How many updates may wait while Footfall is away. Later ones are dropped and reported.
        on_error: Gets each `Problem`, on any thread. By default the logger `footfall` warns once a minute of each code.
        now: Gives Unix seconds.
    """

    def __init__(
        self,
        url: str,
        bot_id: str,
        key: str | None,
        *,
        secret: str | None = None,
        flush_interval: float = 1,
        max_queue: int = 10_000,
        on_error: Callable[[Problem], object] | None = None,
        now: Callable[[], float] = time.time,
    ) -> None:
        _require(_matches(_URL, url) and url.isascii(), "`url` must be an address such as https://stats.example.com")
        _require(_matches(r"[\w-]{1,64}", bot_id), "`bot_id` must be the id that the bot has in Footfall")
        _require(not _matches(r"\d+:.*", key), "`key` looks like the Telegram token. Use the key that Footfall showed")
        _require(_matches(r"[\w-]+", key), "`key` must be the key that Footfall showed for this bot")
        _require(secret is None or _is_text(secret), "`secret` must be the HLL_SECRET of your Footfall, or be left out")
        _require(_is_number(flush_interval) and 0 <= flush_interval <= 3600, "`flush_interval` must be 0 to 3600 s")
        _require(_is_number(max_queue) and max_queue >= 1, "`max_queue` must be a number from 1")
        is_plain = callable(on_error) and not inspect.iscoroutinefunction(on_error)
        _require(on_error is None or is_plain, "`on_error` must be a function that is not async, as a thread calls it")

        self._now = now
        self._report = _harmless(on_error or _warn_sparingly(now))
        self._queue = _Queue(_Client(url, bot_id, str(key), secret), self._report, flush_interval, max_queue)
        # aiogram hands a handler the Message, which does not know its update. These are its facts, by its `id()`.
        self._facts_of_events: dict[int, _Item] = {}

    def attach(self, bot: Any) -> Footfall:
        """Counts every update of aiogram's Dispatcher or python-telegram-bot's Application, and returns the counter.

        With aiogram, call it before you add outer middlewares to `dispatcher.update`, as one may hide updates.
        """
        if hasattr(bot, "feed_update"):
            bot.update.outer_middleware(self._aiogram_middleware)
        else:
            _require(
                hasattr(bot, "add_handler") and hasattr(bot, "process_update") and hasattr(bot, "update_queue"),
                "`attach` takes aiogram 3's Dispatcher or python-telegram-bot's Application, not a Bot, a Router or a "
                "builder. With another library, give each update to `count` as a dict",
            )
            self._attach_to_application(bot)
        return self

    def count(self, update: object, username: str | None = None) -> None:
        """Counts an update: a dict in Telegram's form, or either library's Update. `attach` does this for you.

        `username` is the bot's own, by which commands for other bots are told apart. By default it is the one in the
        bot's settings in Footfall.
        """
        with self._reporting_errors("count"):
            self._count(update, username)

    def track(
        self,
        event: object,
        name: str,
        *,
        amount: float | Decimal | None = None,
        currency: str | None = None,
        from_channel: str | None = None,
    ) -> None:
        """Counts an event of your own for the person who acted, once for each update and name.

            counter.track(message, "checkout")
            counter.track(update, "purchase", amount=4.99, currency="USD", from_channel="blog")

        Args:
            event: What the handler was given: an update, or in aiogram its Message, CallbackQuery and so on.
            name: Up to 64 characters.
            amount: Money that Telegram does not report, in the currency's major unit. It counts as a payment, so
                leave it out of a step that only leads to one. Telegram's own payments count by themselves.
            currency: With `amount`: an ISO 4217 code such as `USD`, or `XTR` for Stars.
            from_channel: The channel that brought the payer, where the bot knows it. The payment is then also that
                channel's revenue.
        """
        with self._reporting_errors("track"):
            facts = self._facts_of_events.get(id(event)) or self._read(event, None)
            items, problems = _read_track(facts, name, amount, currency, from_channel)
            for item in items:
                self._queue.push(item)
            for problem in problems:
                self._report(Problem("rejected", 1, f"track: {problem}"))

    def flush(self, timeout: float = 5) -> bool:
        """Sends what is waiting, trying for at most `timeout` seconds, and says whether all of it reached Footfall.

        A process that ends normally does this by itself. Call it after each update on a serverless platform. It
        blocks, so async code awaits `flush_async`.
        """
        return self._queue.flush(timeout)

    async def flush_async(self, timeout: float = 5) -> bool:
        """As `flush`, while the event loop goes on."""
        return await asyncio.get_running_loop().run_in_executor(None, self.flush, timeout)

    def _read(self, update: object, username: str | None) -> _Item:
        facts = _read_update(_as_fields(update), username)
        facts.setdefault("at", math.floor(self._now()))
        return facts

    def _count(self, update: object, username: str | None) -> _Item:
        facts = self._read(update, username)
        self._queue.push(facts)
        return facts

    @contextlib.contextmanager
    def _reporting_errors(self, call: str) -> Iterator[None]:
        try:
            yield
        except _UnreadableError as error:
            self._report(Problem("rejected", 1, f"{call}: {error}"))
        except Exception as error:
            # Only its type, as a library's error may quote the update.
            self._report(Problem("rejected", 1, f"{call}: it failed with {type(error).__name__}."))

    async def _aiogram_middleware(
        self, handler: Callable[[Any, dict[str, Any]], Awaitable[Any]], update: Any, data: dict[str, Any]
    ) -> Any:
        with self._reporting_errors("count"):
            # `await bot.me()` could ask Telegram. This is its cache, which polling fills and a webhook may not.
            me = getattr(data.get("bot"), "_me", None)
            facts = self._count(update, getattr(me, "username", None))
            event = getattr(update, facts["kind"], None)
            # A kind that is newer than aiogram is a dict, which no handler gets.
            if hasattr(event, "model_dump"):
                weakref.finalize(event, self._facts_of_events.pop, id(event), None)
                self._facts_of_events[id(event)] = facts
        return await handler(update, data)

    def _attach_to_application(self, application: Any) -> None:
        # The two comments keep type checkers quiet in a bot that does not have this library.
        from telegram import Update  # type: ignore[import-not-found, unused-ignore]
        from telegram.ext import TypeHandler  # type: ignore[import-not-found, unused-ignore]

        count = self.count

        class CountingHandler(TypeHandler):  # type: ignore[misc, type-arg, unused-ignore]
            """Counts when it is asked, and declines. Taking an update would load and save its user's persisted data."""

            def check_update(self, update: object) -> bool:
                if isinstance(update, Update):
                    count(update, application.bot.username)
                return False

        async def never_called(*_: object) -> None: ...

        # The first of all groups, as a handler can stop those after its own.
        application.add_handler(CountingHandler(Update, never_called), group=-sys.maxsize)


# Checking values

_URL = r"(?i:https?)://[^\s/?#@]+(/[^\s?#]*)?"
_MAX_SAFE_INTEGER = 2**53 - 1


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise ValueError(f"footfall: {message}.")


def _matches(pattern: str, value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(pattern, value, re.ASCII) is not None


def _is_text(value: object) -> bool:
    return isinstance(value, str) and value != ""


def _is_number(value: object) -> bool:
    """Whether JSON can hold it as a number. To Python, True is one too."""
    return isinstance(value, (int, float)) and not isinstance(value, bool) and abs(value) <= sys.float_info.max


def _is_whole(value: Any) -> bool:
    return _is_number(value) and value % 1 == 0 and bool(abs(value) <= _MAX_SAFE_INTEGER)


def _is_fields(value: object) -> bool:
    return isinstance(value, Mapping)


def _is_set(value: object) -> bool:
    """As the server reads it: an empty object or list is still there."""
    return isinstance(value, (Mapping, list)) or bool(value)


# Reading an update. Footfall's server reads whole updates by the same rules, so that every way counts alike.


class _UnreadableError(Exception):
    """Never quotes the update."""


def _is_departure(message: _Fields, _sender: _Fields) -> bool:
    """Its sender has left the group, or has removed someone from it."""
    return _is_fields(message.get("left_chat_member")) or _is_fields(message.get("chat_owner_left"))


def _is_outgoing(message: _Fields, sender: _Fields) -> bool:
    """A business chat has the id of the customer, so any other sender is the account's owner."""
    chat_id = _child(message, "chat").get("id")
    is_customer = _is_number(sender["id"]) and sender["id"] == chat_id
    return _is_fields(message.get("sender_business_bot")) or (_is_number(chat_id) and not is_customer)


def _has_failed(subscription: _Fields, _user: _Fields) -> bool:
    """People cancel and renew. A payment fails by itself."""
    return subscription.get("state") == "failed"


class _KindRule(NamedTuple):
    actor: str | None = None
    # Whether the person named did nothing to the bot in this update.
    is_passive: Callable[[_Fields, _Fields], bool] | None = None
    time: str | None = None
    has_commands: bool = False


_MESSAGE = _KindRule(actor="from", is_passive=_is_departure, time="date", has_commands=True)
# A callback's `message.date` is the date of the bot's own message, so these have no time of their own.
_QUERY = _KindRule(actor="from")
# Someone else's reaction can cause an edit, so its author did not necessarily act.
_EDIT = _KindRule(time="edit_date")
_NOTICE = _KindRule(time="date")

_KINDS = {
    "message": _MESSAGE,
    "guest_message": _MESSAGE,
    "business_message": _MESSAGE._replace(is_passive=_is_outgoing),
    # Its `date` is when the connection was first made, also in a later change to it.
    "business_connection": _KindRule(actor="user"),
    "subscription": _KindRule(actor="user", is_passive=_has_failed),
    # It names whoever created the managed bot, also when a program replaces that bot's token.
    "managed_bot": _KindRule(),
    "callback_query": _QUERY,
    "inline_query": _QUERY,
    "chosen_inline_result": _QUERY,
    "shipping_query": _QUERY,
    "pre_checkout_query": _QUERY,
    "purchased_paid_media": _QUERY,
    "poll_answer": _KindRule(actor="user"),
    "message_reaction": _KindRule(actor="user", time="date"),
    "chat_join_request": _KindRule(actor="from", time="date"),
    "edited_message": _EDIT,
    "edited_channel_post": _EDIT,
    "edited_business_message": _EDIT,
    "channel_post": _NOTICE,
    "chat_member": _NOTICE,
    "message_reaction_count": _NOTICE,
    "my_chat_member": _NOTICE,
}

# Telegram's own account, which forwards channel posts to groups and is not marked as a bot.
_TELEGRAM_ITSELF = 777_000
# Far above Telegram's own limit on a payment, in any currency.
_MAX_TELEGRAM_TOTAL = 10_000_000_000_000
# `sender` is an inline query that was typed in the chat with the bot itself.
_CHAT_KINDS = {"private": "private", "sender": "private", "group": "group", "supergroup": "group", "channel": "channel"}
# What the server takes for white space, which is not quite Python's.
_SPACE = r"[\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]"
_COMMAND = re.compile(rf"/(\w{{1,32}})(?:@(\w{{1,64}}))?(?:{_SPACE}+|\Z)", re.ASCII)
_START_PAYLOAD = re.compile(rf"([\w-]{{1,64}}){_SPACE}*", re.ASCII)
_ISO_TIME = re.compile(
    r"(?P<date>\d{4}-\d\d-\d\d)[T ](?P<hour>[01]\d|2[0-3]):(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d)(?:[.,](?P<fraction>\d{1,9}))?)?"
    r"(?:Z|(?P<sign>[+-])(?P<offset_hours>[01]\d|2[0-3])(?::?(?P<offset_minutes>[0-5]\d))?)?",
    re.ASCII,
)


def _as_fields(update: Any) -> _Fields:
    if isinstance(update, Mapping):
        return update
    if hasattr(update, "update_id") and hasattr(update, "model_dump"):
        return dict(update.model_dump(exclude_none=True, warnings=False))
    if hasattr(update, "update_id") and hasattr(update, "to_dict"):
        return dict(update.to_dict())
    raise _UnreadableError(
        f"got {type(update).__name__} in place of an update. Give a dict or an Update. In an aiogram handler, `track` "
        "also takes the very object that the handler was given, such as its Message or CallbackQuery."
    )


def _child(fields: _Fields, name: str) -> _Fields:
    value = fields.get(name)
    return value if isinstance(value, Mapping) else {}


def _kind_of(update: _Fields) -> str:
    known = (key for key, value in update.items() if key in _KINDS and value is not None)
    unknown = (key for key, value in update.items() if _is_fields(value) and _matches(r"[a-z][a-z0-9_]{0,63}", key))
    return next(known, None) or next(unknown, "other")


def _read_iso_time(text: str) -> float | None:
    """In UTC unless it has an offset. `datetime.fromisoformat` takes other forms in each version of Python."""
    found = _ISO_TIME.fullmatch(text)
    if not found:
        return None
    part = found.groupdict("0")
    try:
        day = datetime.fromisoformat(part["date"]).replace(tzinfo=timezone.utc)
    except ValueError:
        return None
    clock = timedelta(hours=int(part["hour"]), minutes=int(part["minute"]), seconds=int(part["second"]))
    clock += timedelta(milliseconds=int(part["fraction"].ljust(3, "0")[:3]))
    offset = timedelta(hours=int(part["offset_hours"]), minutes=int(part["offset_minutes"]))
    since_1970 = day - datetime(1970, 1, 1, tzinfo=timezone.utc) + clock
    return (since_1970 + offset if part["sign"] == "-" else since_1970 - offset).total_seconds()


def _read_date(date: Any) -> float | None:
    """Unix seconds, or None for what is no time. Libraries turn Telegram's number into a datetime, or into text."""
    if isinstance(date, datetime):
        return date.replace(tzinfo=date.tzinfo or timezone.utc).timestamp()
    if _is_number(date) or _matches(r"\d{1,15}", date):
        return float(date)
    return _read_iso_time(date) if isinstance(date, str) else None


def _is_for_another_bot(addressee: str | None, username: str | None) -> bool:
    """Whether a command that ends in `@addressee` is meant for another bot. Where either name is unknown, it is not."""
    return bool(addressee and username and addressee.lower() != username.lower())


def _read_command(message: _Fields, username: str | None) -> _Item:
    text = message.get("text")
    found = _COMMAND.match(text) if isinstance(text, str) else None
    if not found or _is_for_another_bot(found[2], username):
        return {}
    # Long numbers are hidden, as bots hand out commands such as `/user_5000000000`.
    facts = {"command": "/" + re.sub(r"\d{3,}", "#", found[1].lower())}
    payload = _START_PAYLOAD.fullmatch(found.string, found.end())
    if payload and facts["command"] == "/start":
        facts["startPayload"] = payload[1]
    if found[2] and not username:
        facts["addressee"] = found[2]
    return facts


def _read_membership(change: _Fields) -> _Item:
    status = _child(change, "new_chat_member").get("status")
    if _child(change, "chat").get("type") != "private" or status not in ("kicked", "member"):
        return {}
    return {"membership": "blocked" if status == "kicked" else "unblocked"}


def _read_sum(payment: _Fields) -> _Item | None:
    """Only these two fields are taken: the charge ids and the invoice's payload stay in the bot."""
    currency, total = payment.get("currency"), payment.get("total_amount", -1)
    if _matches("[A-Z]{3}", currency) and _is_whole(total) and 0 <= total <= _MAX_TELEGRAM_TOTAL:
        return {"currency": currency, "total": int(total)}
    return None


def _read_audience(body: _Fields, actor: _Fields) -> _Item:
    facts: _Item = {"premium": actor.get("is_premium") is True}
    if _matches(r"(?i)[a-z]{2,3}(-[a-z0-9]{1,8}){0,3}", actor.get("language_code")):
        facts["language"] = actor["language_code"].lower()
    # A callback has its chat in the message that holds the button, and an inline query has only the chat's type.
    chat = (body["message"] if _is_fields(body.get("message")) else body).get("chat")
    chat_type = chat.get("type") if isinstance(chat, Mapping) else body.get("chat_type")
    if isinstance(chat_type, str) and chat_type in _CHAT_KINDS:
        facts["chat"] = _CHAT_KINDS[chat_type]
    return facts


def _read_update(update: _Fields, username: str | None) -> _Item:
    """Reduces an update to what counting needs. None counts as absent.

    Two of its keys are never sent: `startPayload`, and `addressee`, the bot that a command names.
    """
    update_id = update.get("update_id", -1)
    if not _is_whole(update_id) or update_id < 0:
        raise _UnreadableError("update_id must be a whole number from 0.")
    kind = _kind_of(update)
    facts: _Item = {"updateId": int(update_id), "kind": kind}
    rule = _KINDS.get(kind)
    if rule is None:
        return facts
    body = update[kind]
    if not _is_fields(body):
        raise _UnreadableError(f"{kind} must be an object.")

    if rule.time and body.get(rule.time) is not None:
        at = _read_date(body[rule.time])
        if at is None:
            raise _UnreadableError(f"{kind}.{rule.time} must be Unix seconds or ISO 8601.")
        if at > 0:
            facts["at"] = at

    # In a business chat, a payment is one between the account's owner and someone else.
    if kind == "message":
        if refund := _read_sum(_child(body, "refunded_payment")):
            # Its sender is the person who got the money back, and did nothing.
            return {**facts, "refund": refund}
        if payment := _read_sum(_child(body, "successful_payment")):
            facts["payment"] = payment

    if rule.actor and not any(_is_set(body.get(name)) for name in ("sender_chat", "voter_chat", "actor_chat")):
        # `from` is a keyword, so Python's libraries call the field `from_user`.
        actor = _child(body, "from_user" if rule.actor == "from" and body.get("from") is None else rule.actor)
        if actor.get("id") is None:
            facts["missingUser"] = True
        elif rule.is_passive and rule.is_passive(body, actor):
            return facts
        elif actor.get("is_bot") is not True and actor["id"] != _TELEGRAM_ITSELF:
            if not _is_whole(actor["id"]):
                raise _UnreadableError(f"{kind}.{rule.actor}.id must be a whole number.")
            facts.update(_read_audience(body, actor), user=int(actor["id"]))

    if rule.has_commands:
        facts.update(_read_command(body, username))
    if kind == "my_chat_member":
        facts.update(_read_membership(body))
    return facts


# Reading a call of `track`. The server would reject the whole event for one wrong part, and could not name the call.

_NAME = r"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{1,64}"
_NAME_RULE = "must be text of 1 to 64 characters, without control characters"
_MAX_AMOUNT = 1_000_000_000


def _read_money(amount: Any, currency: object) -> _Item:
    if amount is None and currency is None:
        return {}
    number = float(amount) if isinstance(amount, Decimal) and amount.is_finite() else amount
    if not _is_number(number) or not 0 <= number <= _MAX_AMOUNT:
        raise _UnreadableError(f"`amount` must be a number from 0 to {_MAX_AMOUNT}")
    if not _matches("[A-Za-z]{3}", currency):
        raise _UnreadableError("`currency` must be a code of three letters, such as USD or XTR")
    return {"amount": number, "currency": currency}


def _read_track(
    facts: _Item, name: str, amount: object, currency: object, from_channel: object
) -> tuple[list[_Item], list[str]]:
    """The items to send, and what was wrong with the call. A wrong option costs only itself."""
    if not _matches(_NAME, name):
        return [], [f"the name {_NAME_RULE}. Nothing was counted."]
    problems = []
    channel = {"fromChannel": from_channel} if _matches(_NAME, from_channel) else {}
    if from_channel is not None and not channel:
        problems.append(f"`from_channel` {_NAME_RULE}. The event was counted without it.")

    who_and_when = {key: facts[key] for key in ("user", "at") if key in facts}
    # The id makes an update that Telegram sends again count once. `+` takes an enum's value, and a format its name.
    event = {"id": f"track:{facts['updateId']}:" + name, "kind": name, "tracked": True, **who_and_when}
    # The money of these updates is counted with the update, and an amount here would count it twice.
    if "payment" in facts and channel:
        credit = {"id": f"credit:{facts['updateId']}", "credit": facts["payment"], **channel, **who_and_when}
        return [event, credit], problems
    if "payment" in facts or "refund" in facts:
        return [event], problems

    try:
        money = _read_money(amount, currency)
    except _UnreadableError as error:
        return [event], [*problems, f"{error}. The event was counted without its money."]
    return [{**event, **money, **channel} if money else event], problems


# Talking to Footfall

# Cloudflare refuses urllib's own.
_USER_AGENT = "footfall-python/1"
_REQUEST_TIMEOUT = 10
_MAX_REPLY_BYTES = 1_000_000
# About the body itself. Anything else, a 401 or 404 too, may come from a proxy during a deployment.
_FINAL_STATUSES = (400, 413, 422)
# If Footfall measures the audience, it answers a batch that has this header with 428, and counts nothing.
_AUDIENCE_WITHHELD = {"Footfall-Audience": "withheld"}
_AUDIENCE_WANTED = 428
_AUDIENCE_FACTS = ("language", "premium", "chat")


class _DeliveryError(Exception):
    """The same batch should be sent again."""


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """urllib would take the key along to any address, and turn the POST into a GET that seems to have worked."""

    def redirect_request(self, *_args: object, **_kwargs: object) -> None:
        return None


class _Reply(NamedTuple):
    status: int
    body: _Fields

    def explain(self) -> str:
        if self.status == 401:
            return "answered 401: check `bot_id` and `key`"
        if 300 <= self.status < 400:
            return f"answered {self.status}: set `url` to the address it redirects to"
        reason = _child(self.body, "error").get("message", "this is not a reply of Footfall")
        return f"answered {self.status}: {reason}"


def _without(item: _Item, keys: tuple[str, ...]) -> _Item:
    return {key: value for key, value in item.items() if key not in keys}


def _channel_of(payload: str, rules: list[_Fields]) -> str | None:
    """The channel of a /start payload, or None where no rule claims it."""
    for rule in rules:
        is_exact = rule["match"] == "exact"
        if payload == rule["payload"] if is_exact else payload.startswith(rule["payload"]):
            channel: str = rule.get("channel") or (payload if is_exact else payload[len(rule["payload"]) :])
            if channel:
                return channel
    return None


class _Client:
    """The requests to Footfall, and the last step at which an update is stripped of what may not leave."""

    def __init__(self, url: str, bot_id: str, key: str, secret: str | None) -> None:
        self.url = url
        self._base = f"{url.rstrip('/')}/api/v1/bots/{bot_id}"
        self._bot_id = bot_id
        self._secret = secret.encode() if secret else b""
        self._headers = {
            "Authorization": f"Bearer {key}",
            "Content-Type": "application/json",
            "User-Agent": _USER_AGENT,
        }
        self._opener = urllib.request.build_opener(_NoRedirects)
        self._is_audience_wanted = False

    def send(self, items: list[_Item]) -> Problem | None:
        """Gives what Footfall will never take. Raises where the same items should be sent again."""
        needs_rules = any("startPayload" in item or "addressee" in item for item in items)
        settings = self._fetch_rules() if needs_rules else {}
        reply = self._post_events([self._strip(item, settings) for item in items])
        rejected = reply.body.get("rejected")
        if reply.status in _FINAL_STATUSES:
            count, reason = len(items), reply.explain()
        elif not 200 <= reply.status < 300 or not isinstance(rejected, list):
            raise _DeliveryError(reply.explain())
        elif rejected:
            count, reason = len(rejected), rejected[0]["reason"]
        else:
            return None
        return Problem("rejected", count, f"{count} of a batch were not counted: {reason}")

    def _request(self, path: str, events: list[_Item] | None = None, headers: _Fields | None = None) -> _Reply:
        data = None if events is None else json.dumps(events, separators=(",", ":")).encode()
        request = urllib.request.Request(self._base + path, data, {**self._headers, **(headers or {})})
        try:
            response = self._opener.open(request, timeout=_REQUEST_TIMEOUT)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            text = response.read(_MAX_REPLY_BYTES)
        try:
            body = json.loads(text)
        except ValueError:
            body = None
        return _Reply(response.code, body if _is_fields(body) else {})

    def _fetch_rules(self) -> _Fields:
        """Asked for each batch that needs them, so that a new rule holds at once."""
        reply = self._request("/channel-rules")
        if isinstance(reply.body.get("rules"), list):
            return reply.body
        # A proxy that lets only intake through should cost the channels, not the updates.
        if reply.status in (200, 403, 404, 405):
            return {}
        raise _DeliveryError(reply.explain())

    def _sign(self, text: str) -> str:
        return hmac.new(self._secret, text.encode(), hashlib.sha256).hexdigest()

    def _strip(self, item: _Item, settings: _Fields) -> _Item:
        """A payload can hold a login token or an inviter's id, so only the channel that a rule gives it is sent."""
        event = _without(item, ("startPayload", "addressee"))
        if _is_for_another_bot(item.get("addressee"), settings.get("username")):
            del event["command"]
        elif "startPayload" in item:
            channel = _channel_of(item["startPayload"], settings.get("rules", []))
            if channel:
                event["channel"] = channel
            else:
                event["unmatchedStart"] = True
        if self._secret and "user" in event:
            event["pseudonym"] = self._sign(f"{self._bot_id}|{event.pop('user')}")
            event["fingerprint"] = self._sign("footfall:fingerprint")[:16]
        return event

    def _post_events(self, events: list[_Item]) -> _Reply:
        """Language, Premium and the kind of chat stay in the bot until Footfall asks, and again once it stops."""
        if not self._is_audience_wanted:
            reply = self._request("/events", [_without(event, _AUDIENCE_FACTS) for event in events], _AUDIENCE_WITHHELD)
            if reply.status != _AUDIENCE_WANTED:
                return reply
        reply = self._request("/events", events)
        self._is_audience_wanted = reply.body.get("measureAudience") is True
        return reply


# The queue

_BATCH_SIZE = 500
_FIRST_RETRY = 0.5
_LAST_RETRY = 30
# Well within the ten seconds that Docker gives a process to stop.
_EXIT_TIMEOUT = 3


def _back_off(failures: int) -> float:
    """Doubles, and is spread out so that many bots do not return to a restarted server together."""
    # Not `random.uniform`, which would take numbers from the bot's own sequence.
    return min(_FIRST_RETRY * 2.0 ** min(failures - 1, 10), _LAST_RETRY) * random.SystemRandom().uniform(0.75, 1)


class _Queue:
    """A bounded queue that delivers in batches, one at a time, and tries again after a failure.

    Its thread runs only while there is something to send. The lock is never held during a request or a report.
    """

    def __init__(self, client: _Client, report: Callable[[Problem], None], interval: float, capacity: int) -> None:
        self._client = client
        self._report = report
        self._interval = interval
        self._capacity = capacity
        self.reset()
        _queues.add(self)

    def reset(self) -> None:
        self._changed = threading.Condition()
        self._waiting: list[_Item] = []
        self._has_thread = False
        self._flushes = 0
        self._delivered = 0
        self._dropped = 0
        self._drops_told_operator = 0
        self._drops_told_footfall = 0
        # Kept until it arrives, as its id keeps a repeat from counting twice.
        self._drop_report: _Item | None = None

    def push(self, item: _Item) -> None:
        with self._changed:
            if len(self._waiting) >= self._capacity:
                self._dropped += 1
            else:
                self._waiting.append(item)
            if len(self._waiting) == _BATCH_SIZE:
                self._changed.notify_all()
            self._start_thread()

    def flush(self, timeout: float) -> bool:
        with self._changed:
            delivered, dropped = self._delivered + len(self._waiting), self._dropped
            self._start_thread()
            self._flushes += 1
            self._changed.notify_all()
            try:
                return self._changed.wait_for(
                    lambda: self._delivered >= delivered and self._drops_told_footfall >= dropped,
                    min(timeout, threading.TIMEOUT_MAX),
                )
            finally:
                self._flushes -= 1

    def flush_at_exit(self, timeout: float) -> None:
        if not self.flush(timeout):
            lost = len(self._waiting)
            self._report(Problem("dropped", lost, f"The process ended with updates still waiting: {lost}."))

    def _is_idle(self) -> bool:
        return not self._waiting and self._dropped == self._drops_told_footfall

    def _start_thread(self) -> None:
        if self._has_thread or self._is_idle():
            return
        # Where no thread can be had, the items wait, and the next call tries again.
        with contextlib.suppress(RuntimeError):
            # A daemon, so that a Footfall that is down cannot keep the bot from ending.
            threading.Thread(target=self._work, name="footfall", daemon=True).start()
            self._has_thread = True

    def _work(self) -> None:
        failures = 0
        while True:
            with self._changed:
                if self._is_idle():
                    self._has_thread = False
                    return
                self._wait_for_turn(failures)
                batch = self._waiting[:_BATCH_SIZE]
            try:
                self._deliver(batch)
                failures = 0
            except Exception as error:
                failures += 1
                reason, count = getattr(error, "reason", error), len(self._waiting)
                self._report(Problem("delivery", count, f"{self._client.url}: {reason}. Updates waiting: {count}."))

    def _wait_for_turn(self, failures: int) -> None:
        if failures == 0:
            self._changed.wait_for(lambda: self._flushes or len(self._waiting) >= _BATCH_SIZE, self._interval)
            return
        # Someone waits for a flush, so it cuts a long back-off down to the first one.
        self._changed.wait_for(lambda: False, _FIRST_RETRY)
        self._changed.wait_for(lambda: self._flushes, _back_off(failures) - _FIRST_RETRY)

    def _deliver(self, batch: list[_Item]) -> None:
        dropped = self._dropped
        if dropped > self._drops_told_operator:
            message = f"The queue of {self._capacity} updates was full. Dropped so far: {dropped}."
            self._report(Problem("dropped", dropped - self._drops_told_operator, message))
            self._drops_told_operator = dropped
        if dropped > self._drops_told_footfall and not self._drop_report:
            self._drop_report = {"id": f"dropped-{uuid.uuid4()}", "dropped": dropped - self._drops_told_footfall}

        refusal = self._client.send([*batch, self._drop_report] if self._drop_report else batch)
        if refusal:
            self._report(refusal)
        with self._changed:
            del self._waiting[: len(batch)]
            self._delivered += len(batch)
            self._drops_told_footfall += self._drop_report["dropped"] if self._drop_report else 0
            self._drop_report = None
            self._changed.notify_all()


_queues: weakref.WeakSet[_Queue] = weakref.WeakSet()


@atexit.register
def _flush_at_exit() -> None:
    deadline = time.monotonic() + _EXIT_TIMEOUT
    for queue in list(_queues):
        queue.flush_at_exit(deadline - time.monotonic())


def _reset_after_fork() -> None:
    """A child has none of its parent's threads, perhaps a lock that one held, and updates that the parent will send."""
    for queue in list(_queues):
        queue.reset()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_reset_after_fork)


# Telling the operator

_WARNING_INTERVAL = 60


def _warn_sparingly(now: Callable[[], float]) -> Callable[[Problem], None]:
    """Logs each kind of problem once a minute at most, so that an outage does not flood the log."""
    warned_at: dict[str, float] = {}

    def warn(problem: Problem) -> None:
        if now() - warned_at.get(problem.code, -math.inf) >= _WARNING_INTERVAL:
            warned_at[problem.code] = now()
            logging.getLogger("footfall").warning("footfall: %s", problem.message)

    return warn


def _harmless(handler: Callable[[Problem], object]) -> Callable[[Problem], None]:
    """A handler that raises must not take the bot down, nor end the thread."""

    def report(problem: Problem) -> None:
        with contextlib.suppress(Exception):
            handler(problem)

    return report
