"""The loop of every --jsonl command: one line out for each line in, whatever that line holds."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from typing import BinaryIO, Protocol, TypeGuard

from bot.failures import report
from bot.records import Record
from dialogue.outcomes import Fault
from dialogue.settings import MAX_TEXT_CHARACTERS

MAX_LINE_BYTES = 16 * 2**20
_SURROGATE = re.compile("[\ud800-\udfff]")
# JSON may hold these bare, but some readers split lines at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


class Service(Protocol):
    key: str  # the field that a reply repeats from its request
    fields: tuple[str, ...]  # a request needs one of these

    def respond(self, request: Mapping[str, object]) -> Record: ...

    def decline(self, fault: Fault, **details: object) -> Record: ...


def serve(service: Service) -> None:
    for line in _lines(sys.stdin.buffer):
        print(_reply_to(line, service).translate(_LINE_BREAKS), flush=True)


def is_text(value: object) -> TypeGuard[str]:
    """JSON can spell half of a surrogate pair, and so can a command line that is not UTF-8."""
    return isinstance(value, str) and not _SURROGATE.search(value)


def _lines(source: BinaryIO) -> Iterator[bytes | None]:
    """None stands for a line over the limit, which is never held whole."""
    while line := source.readline(MAX_LINE_BYTES + 1):
        if len(line) <= MAX_LINE_BYTES:
            yield line
            continue
        while line and not line.endswith(b"\n"):
            line = source.readline(MAX_LINE_BYTES)
        yield None


def _reply_to(line: bytes | None, service: Service) -> str:
    def encoded(key: object, record: Record) -> str:
        return json.dumps({service.key: key, **record}, ensure_ascii=False, allow_nan=False)

    if line is None:
        return encoded(None, service.decline(Fault.TOO_LONG, limit=MAX_TEXT_CHARACTERS))
    bad_request = partial(service.decline, Fault.BAD_REQUEST, fields=service.fields)
    try:
        request = json.loads(line.decode("utf-8-sig"))
        key = request.get(service.key) if isinstance(request, dict) else None
        encoded(key, {})  # a key such as NaN cannot be given back
    except (ValueError, RecursionError):
        return encoded(None, bad_request())
    if not isinstance(request, dict) or not any(is_text(request.get(field)) for field in service.fields):
        return encoded(key, bad_request())
    try:
        return encoded(key, service.respond(request))
    except Exception as error:
        report(error)
        return encoded(key, service.decline(Fault.INTERNAL_ERROR))
