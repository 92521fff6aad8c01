"""A GM who prepares unwatched, and all that the other seats can later read of it."""

from contextlib import contextmanager

from tabard.engine.seats import EVERYONE_SEAT
from tabard.recaps import RecapOptions, build_recap
from tabard.rules.phrase_formatting import format_phrase
from tabard.testing import ANNE, SPECTATOR
from tabard_protocol.history import EntriesQuery, StepsQuery, TimelineQuery
from tests.support.worlds.replay import replayed_view

OTHERS = ANNE, SPECTATOR, EVERYONE_SEAT


@contextmanager
def alone(play):
    play.unwatched = True
    yield
    play.unwatched = False


def listed(play, seat, **query):
    found = play.history_reader(seat).entries(EntriesQuery(**query)).entries
    return [(entry.seq, format_phrase(play.system.all_words, entry.text, "en")) for entry in found]


def story(play, seat, chapter=None):
    return build_recap(
        play.history_reader(seat), "World", RecapOptions(chapter, "md", "en"), lambda _: None
    ).text


def everything(play, *seats):
    told = []
    for seat in seats:
        reader, seqs = play.history_reader(seat), range(play.state.seq + 1)
        told += [replayed_view(play, seat, seq) for seq in seqs]
        told += [reader.steps(StepsQuery(after=seq)) for seq in seqs]
        told += [reader.timeline(TimelineQuery(first=seq)) for seq in seqs]
        told += [reader.entries(EntriesQuery(limit=100)), listed(play, seat, text="slip")]
        told += [story(play, seat, 1), story(play, seat)]
    return repr(told)
