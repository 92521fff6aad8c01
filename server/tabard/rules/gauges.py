"""The arithmetic of a sheet's bars: typed changes, maximums that change, and shared maximums."""

import math
from collections.abc import Collection, Iterator, Mapping

from tabard.rules.forms import fields
from tabard.rules.sheets import Gauge, Sheet
from tabard.table.bar_input import TypedAmount
from tabard_protocol.refusals import Refusal

GaugeKey = tuple[str | None, str]
"""A gauge's item, or None for the sheet itself, and its field."""


def key_of(gauge: Gauge) -> GaugeKey:
    return gauge.holder, gauge.field


def value_of(sheet: Sheet, gauge: Gauge) -> float:
    value: float = getattr(gauge.item or sheet, gauge.field)
    return value


def pool_of(sheet: Sheet, gauge: Gauge) -> list[Gauge]:
    """Return the gauges that share this gauge's maximum, itself included."""
    return [part for part in sheet.gauges() if part.pool == gauge.pool] if gauge.pool else [gauge]


def value_after_typing(sheet: Sheet, gauge: Gauge, text: str) -> float:
    """Return the gauge's value once that text is typed into it."""
    typed, value = TypedAmount.parse(text), value_of(sheet, gauge)
    field = next((f for f in fields(type(gauge.item or sheet)) if f.key == gauge.field), None)
    if field is None:
        raise Refusal("argument_unknown", field=gauge.field)
    low = -math.inf if field.low is None else field.low
    high = math.inf if field.high is None else field.high
    if gauge.counts_harm:
        harm = TypedAmount(-typed.amount, is_change=True) if typed.is_change else typed
        return harm.apply_to(value, max(low, 0), high)
    if gauge.capped:
        others = sum(value_of(sheet, part) for part in pool_of(sheet, gauge)) - value
        high = min(high, gauge.max - others)
    return typed.apply_to(value, low, high)


def adjust_after_edit(
    before: Sheet, after: Sheet, given: Collection[GaugeKey], shortfalls: Mapping[str, float]
) -> tuple[dict[GaugeKey, float], dict[str, float]]:
    """Return the values that must change because an edit changed a maximum or part of a pool.

    `given` are the fields that the edit has set, which stay as they are if they can. Also returns
    the sheet's new `shortfalls`, by which a maximum that goes down and up again heals nothing.
    """
    was = {key_of(gauge): gauge for gauge in before.gauges()}
    found: dict[GaugeKey, float] = {}
    short = {field: owed for field, owed in shortfalls.items() if (None, field) not in given}
    for gauge in after.gauges():
        if (old := was.get(key_of(gauge))) is None:
            continue
        gain, value = gauge.max - old.max, value_of(after, gauge)
        if gauge.pool:
            if gain or value > value_of(before, old):
                found |= _distribute_pool(after, pool_of(after, gauge), gain, given)
        elif gain and key_of(gauge) not in given:
            if gauge.follows:
                exact = value + gain - (0 if gauge.item else short.pop(gauge.field, 0))
                found[key_of(gauge)] = kept = max(exact, min(value, 0))
                if kept > exact and not gauge.item:
                    short[gauge.field] = kept - exact
            elif gauge.capped and not gauge.counts_harm:
                found[key_of(gauge)] = min(value, gauge.max)
    return found, short


def initial_values(sheet: Sheet, given: Collection[GaugeKey]) -> dict[GaugeKey, float]:
    """Return the values of a new sheet's own gauges, which are full unless they are `given`."""
    found: dict[GaugeKey, float] = {}
    for gauge in sheet.gauges():
        if gauge.pool:
            found |= _distribute_pool(sheet, pool_of(sheet, gauge), gauge.max, given)
        elif gauge.follows and not gauge.item and key_of(gauge) not in given:
            found[key_of(gauge)] = gauge.max
    return found


def _distribute_pool(
    sheet: Sheet, parts: list[Gauge], gain: float, given: Collection[GaugeKey]
) -> Iterator[tuple[GaugeKey, float]]:
    """Yield a pool's parts after their total has changed by `gain`, within their maximum.

    A gain goes to the part that follows. A loss comes off that one first, and a given one last.
    """
    parts = sorted(parts, key=lambda part: (key_of(part) in given, not part.follows))
    values = {key_of(part): max(value_of(sheet, part), 0) for part in parts}
    total = sum(value_of(sheet, part) for part in parts)
    if parts[0].follows and key_of(parts[0]) not in given:
        total += gain
    spare = min(max(total, 0), parts[0].max) - sum(values.values())
    for key, value in values.items():
        change = max(spare, -value)
        spare -= change
        yield key, value + change
