"""Lengths of game time, in minutes, and their words."""

from tabard.rules.sheets import word
from tabard_protocol.phrases import Phrase

HOUR = 60
"""The number of minutes in an hour."""
DAY = 24 * HOUR
"""The number of minutes in a day."""
WEEK = 7 * DAY
"""The number of minutes in a week."""
MONTH = 30 * DAY
"""The number of minutes in a month of 30 days."""
YEAR = 365 * DAY

_UNITS = {"months": MONTH, "days": DAY, "hours": HOUR, "minutes": 1}


def duration(minutes: int) -> Phrase:
    """Return a length of time as a phrase, such as "1 month, 7 days and 2 hours"."""
    parts = []
    for unit, length in _UNITS.items():
        count, minutes = divmod(minutes, length)
        if count:
            parts.append(word(f"time.{unit}", count=count))
    listed = tuple(parts) or (word("time.minutes", count=0),)
    return Phrase(key="plain", values={"text": listed})
