"""Music and sound effects."""

from typing import Literal

from tabard_protocol.model import Model

PlaybackState = Literal["stopped", "playing", "paused"]


class SoundView(Model):
    """While it plays, it is at `offset` plus the time elapsed `since`, looping or ending."""

    id: str
    title: str | None
    """For GMs alone."""
    sound: str
    """The file, served under `/sounds/`."""
    duration: float
    effect: bool
    loop: bool
    volume: float
    state: PlaybackState
    since: int
    """By the server's clock, in milliseconds since 1970."""
    offset: float
    """In seconds, as `duration` is."""


class SoundInfo(Model):
    sound: str


class ServerTime(Model):
    time: int


COLLECTIONS: dict[str, type[Model]] = {"sounds": SoundView}
SENTENCES = {
    "sound_not_found": "That sound does not exist, or no longer does.",
    "sound_file_not_found": "That sound is not on this server: upload it first.",
    "sound_unrecognised": "This is not an MP3, Ogg, WAV, FLAC, M4A or WebM sound.",
    "sounds_too_many": "At most {limit} sounds can play at once: stop one first.",
}
