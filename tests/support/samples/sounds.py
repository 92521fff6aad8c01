"""Small sound files of our own, made in memory."""

import hashlib
import io
import math
import wave

from tabard.formats.sounds import SoundFile


def tone(seconds=0.1, pitch=440):
    """Return a WAV file of a sine wave."""
    second = bytes(int(128 + 40 * math.sin(math.tau * pitch * n / 8000)) for n in range(8000))
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 1, 8000, 0, "NONE", ""))
        writer.writeframes((second * math.ceil(seconds))[: int(8000 * seconds)])
    return file.getvalue()


CHIME = SoundFile(f"{hashlib.sha256(tone()).hexdigest()}.wav", tone())
