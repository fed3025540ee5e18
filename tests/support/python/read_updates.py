"""Prints what footfall.py reads from each update, in the form of the server's `readUpdate`."""

from __future__ import annotations

import json
import sys
from typing import Any

from footfall import _read_update, _UnreadableError


def read(update: dict[str, Any], username: str | None) -> dict[str, Any]:
    try:
        return _read_update(update, username)
    except _UnreadableError as error:
        return {"problem": str(error)}


print(json.dumps([read(update, username) for update, username in json.load(sys.stdin)]))
