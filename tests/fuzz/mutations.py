"""Seeded damage to good input: to its bytes, its words, or the values that it holds."""

ODD_BYTES = (
    b"\x00",
    b"\xff",
    b"\xff\xff\xff\xff",
    b"\x7f\xff\xff\xff",
    b"\x00\x00\x00\x00",
    b"\xc1",
)
ODD_NUMBERS = (0, -1, 1, 2, 0.5, -0.0, 1e-320, 1e-9, 255, 10_000, 999_999, 1e6, 1e9 - 1, 2**31)
ODD_NUMBERS += (2**53, 2**63, -(2**63), 1e308, -1e308, float("inf"), float("nan"))
ODD_TEXTS = ("", " ", "\x00", "\n", "0", "1e999", "nan", "-", "²", "٣", "../..", "{0}", "\u202e")
ODD_TEXTS += ("\ud800", "é" * 300, "9" * 5000, "data:,", "#", "a" * 64 + ".png")


def odd_value(rng):
    kinds = ODD_NUMBERS, ODD_NUMBERS, ODD_TEXTS, (None, True, False, [], {}, [[]], [None], {"": {}})
    return rng.choice(rng.choice(kinds))


def mutate_sequence(rng, whole, pieces=ODD_BYTES):
    """Bytes or a text, with a few stretches cut, repeated or replaced by `pieces`."""
    for _ in range(rng.choice((1, 1, 2, 4))):
        # Headers lie at the two ends.
        near = rng.randint(0, min(len(whole), 64))
        at = rng.choice((near, len(whole) - near, *[rng.randint(0, len(whole))] * 2))
        piece, length = rng.choice(pieces), rng.choice((1, 1, 2, 4, 16))
        if isinstance(whole, bytes) and rng.random() < 0.5:
            piece = rng.randbytes(length)
        head, tail = whole[:at], whole[at:]
        overwritten, repeated = piece + tail[len(piece) :], tail[:length] * rng.choice((1, 40))
        ends = overwritten, overwritten, piece + tail, tail[length:], repeated + tail, tail[:0]
        whole = head + rng.choice(ends)
    return whole


def mutate_document(rng, document):
    """A copy of nested maps and lists, with a few values replaced, dropped or repeated."""
    root = [_deep_copy(document)]
    for _ in range(rng.choice((1, 1, 2, 4))):
        places = list(_value_locations(root))
        holder, key = rng.choice(places)
        other, other_key = rng.choice(places)
        match rng.randrange(8):
            case 0 if holder is not root:
                del holder[key]
            case 1:
                holder[key] = _deep_copy(other[other_key])
            case 2:
                holder[key] = [_deep_copy(holder[key]) for _ in range(rng.choice((1, 3)))]
            case 3 if isinstance(holder, dict):
                holder[rng.choice(ODD_TEXTS)] = _deep_copy(holder[key])
            case 4 | 5 if isinstance(holder[key], int | float):
                holder[key] = rng.choice(ODD_NUMBERS)
            case 4 | 5 if isinstance(holder[key], str):
                holder[key] = mutate_sequence(rng, holder[key], ODD_TEXTS)
            case _:
                holder[key] = _deep_copy(odd_value(rng))
    return root[0]


def _deep_copy(value):
    if isinstance(value, dict):
        return {key: _deep_copy(nested) for key, nested in value.items()}
    return [_deep_copy(nested) for nested in value] if isinstance(value, list | tuple) else value


def _value_locations(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _value_locations(holder[key])
