"""The views of music and sound effects, and the refusals about them."""

from typing import Literal

from tabard_protocol.model import Model

PlaybackState = Literal["stopped", "playing", "paused"]


class SoundView(Model):
    """A piece of music or an effect, and its playback.

    While it plays, its position in seconds is `offset + (time - since) / 1000`, modulo `duration`
    if it loops, where `time` is the server's. GMs see every sound, and others those that are
    playing.
    """

    id: str
    title: str | None
    """Its title; nil for all but GMs."""
    sound: str
    """The file, served under `/sounds/`."""
    duration: float
    """Its length, in seconds."""
    effect: bool
    """Whether it is an effect, which starts again each time it is played, rather than music."""
    loop: bool
    volume: float
    """Its volume, from 0 to 1."""
    state: PlaybackState
    """Its playback. One that reaches its end stays `playing`: no entry marks the end."""
    since: int
    """When it was at `offset`, by the server's clock, in milliseconds since 1970."""
    offset: float
    """How far into the sound it was then, in seconds."""


class SoundInfo(Model):
    """An uploaded sound."""

    sound: str
    """The name by which commands refer to it."""


class ServerTime(Model):
    """The server's clock, by which clients play sounds in step."""

    time: int
    """The present time, in milliseconds since 1970."""


COLLECTIONS: dict[str, type[Model]] = {"sounds": SoundView}
SENTENCES = {
    "sound_not_found": "That sound does not exist, or no longer does.",
    "sound_file_not_found": "That sound is not on this server: upload it first.",
    "sound_unrecognised": "This is not an MP3, Ogg, WAV, FLAC, M4A or WebM sound, or is damaged.",
    "sounds_too_many": "At most {limit} sounds can play at once: stop one first.",
}
