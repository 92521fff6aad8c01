"""Inputs that the GM may replace, within limits."""

from tabard.rules import Act, Number, Refusal


def bounded(act: Act, key: str, value: Number | int, low: int, high: int) -> Number:
    number = act.number(key, value)
    if number.value < low:
        raise Refusal("argument_too_small", field=f"overrides.{key}", limit=low)
    if number.value > high:
        raise Refusal("argument_too_large", field=f"overrides.{key}", limit=high)
    return number
