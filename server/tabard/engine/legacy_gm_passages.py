"""Cuts the `[gm]` passages that 0.1.0 stored outside notes, for readers who are not GMs.

That version took markers in any text. The log keeps them, so they are cut on the way out.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

import msgpack

from tabard.engine.gm_passages import split_passages, without_secrets
from tabard.engine.seats import Audience
from tabard_protocol.gm_markers import GM_MARKER
from tabard_protocol.records import InlineRoll, MessageView
from tabard_protocol.refusals import Refusal

T = TypeVar("T")

_WIDE_BRACKET = "\uff3b".encode()


def strip_gm_passages(value: T, audience: Audience) -> T:
    """Cut the GM passages from a text, or from nested plain values, unless a GM is reading."""
    return value if audience.is_gm or not _may_have_marker(value) else _strip_nested(value)


def strip_message_passages(body: MessageView, audience: Audience) -> MessageView:
    """Return a message as the audience may read it. Its author still reads what they typed."""
    if audience.is_gm or not _may_have_marker(body):
        return body
    kept = body.model_copy(update={"inline": tuple(_public_rolls(body))})
    # Seats' names are no secret, and "[GM] Paul" is a likely one.
    whole = {"author", "to", *(("text", "roll", "inline") if body.seat == audience.seat else ())}
    return MessageView.model_validate(_strip_nested(kept.plain()) | body.model_dump(include=whole))


def strip_refusal_passages(refusal: Refusal, audience: Audience) -> Refusal:
    """Cut the GM passages from the names that a refusal quotes."""
    # Those about markers quote what their reader has just typed.
    if audience.is_gm or refusal.code.startswith("passage_"):
        return refusal
    values = _strip_nested(refusal.values)
    return refusal if values == refusal.values else Refusal(refusal.code, **values)


def _may_have_marker(value: object) -> bool:
    """Look quickly for a marker, since every record of every view passes here. False is sure."""
    packed = msgpack.packb(value, default=vars, unicode_errors="replace")
    if b"[" not in packed and _WIDE_BRACKET not in packed:
        return False
    return GM_MARKER.search(packed.decode(errors="replace")) is not None


def _strip_nested(value: Any, key: object = None) -> Any:
    if isinstance(value, str):
        # A name is never empty.
        return without_secrets(value) or ("?" if value and key == "name" else "")
    if isinstance(value, dict):
        return {_strip_nested(name): _strip_nested(part, name) for name, part in value.items()}
    return [_strip_nested(part) for part in value] if isinstance(value, list | tuple) else value


def _public_rolls(body: MessageView) -> Iterator[InlineRoll]:
    """Yield the inline rolls that stand outside the text's GM passages."""
    is_secret = [
        passage.secret
        for passage in split_passages(body.text)
        for _ in passage.opening + passage.text + passage.closing
    ]
    done = 0
    for inline in body.inline:
        if (start := body.text.find(inline.source, done)) >= 0:
            done = start + len(inline.source)
            if not any(is_secret[start:done]):
                yield inline
