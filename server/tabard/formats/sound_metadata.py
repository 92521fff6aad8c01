"""Removes a sound's tags, chapters, cover and video, by copying its packets into a new file.

FFmpeg does the copying, and nothing is encoded again. What it would take for sound is cut here.
"""

import io
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from tabard_protocol.refusals import Refusal

if TYPE_CHECKING:
    from av.audio.stream import AudioStream
    from av.container import InputContainer

_MAX_TAGS = 100
_EXTENSIONS = {
    "mp3": "mp3", "ogg": "ogg", "wav": "wav", "flac": "flac", "mov": "m4a", "matroska": "webm"
}  # fmt: skip
"""The only demuxers that FFmpeg may use, since some of its others open other files."""
_CONTAINERS = {"m4a": "mp4"}
_OPTIONS = {"mp3": {"id3v2_version": "0"}, "flac": {"metadata_header_padding": "0"}}
_OGG_PAGE = re.compile(rb"OggS\0([\0-\7])")
_FLAC_HEADER = re.compile(rb"fLaC[\0\x80]\0\0\x22")
_NO_COMMENTS = b"\x03vorbis" + bytes(8) + b"\x01"


def probe_extension(data: bytes) -> str:
    """Return the extension of the format that FFmpeg finds in a file, or refuse the file."""
    # It is slow to import, and most commands never need it.
    import av

    try:
        with _open_sound(data[_leading_tags_end(data) :]) as source:
            extension = _EXTENSIONS[source.format.name.partition(",")[0]]
            codec = _first_audio_stream(source).codec_context.codec.canonical_name
    except (av.FFmpegError, ValueError):
        raise Refusal("sound_unrecognised") from None
    # One demuxer reads MP2 and MP3, and another both WebM and any other Matroska file.
    if codec not in {"mp3": ["mp3"], "webm": ["opus", "vorbis"]}.get(extension, [codec]):
        raise Refusal("sound_unrecognised")
    return extension


def strip_sound(data: bytes, extension: str) -> bytes:
    """Return the same sound in the same format, with nothing else."""
    data = data[_leading_tags_end(data) :]
    if extension in ("mp3", "flac"):
        data = data[: _trailing_tags_start(data)]
    parts = _split_ogg_chain(data) if extension == "ogg" else [data]
    return b"".join(_remux(part, extension, serial) for serial, part in enumerate(parts))


def _open_sound(data: bytes, container: str | None = None) -> "InputContainer":
    import av

    # PyAV 18, the last for Python 3.11, otherwise fails on tags that are not UTF-8.
    lenient: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__[:3] == "18." else {}
    allowed = {"format_whitelist": ",".join(_EXTENSIONS)}
    file = io.BytesIO(data)
    source: InputContainer = av.open(file, "r", container, container_options=allowed, **lenient)
    return source


def _first_audio_stream(source: "InputContainer") -> "AudioStream":
    if not source.streams.audio or source.streams.audio[0].codec_context is None:
        raise Refusal("sound_unrecognised")
    return source.streams.audio[0]


def _leading_tags_end(data: bytes) -> int:
    """Return where the ID3 tags that begin a file end."""
    start = 0
    for _ in range(_MAX_TAGS):
        if len(header := data[start : start + 10]) < 10 or not header.startswith(b"ID3"):
            return start
        start += _id3_size(header)
    raise Refusal("sound_unrecognised")


def _id3_size(header: bytes) -> int:
    """Return a tag's length: it gives it in four bytes of seven bits, and may have a footer."""
    size = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(header[:5:-1]))
    return size + (20 if header[5] & 0x10 else 10)


def _trailing_tags_start(data: bytes) -> int:
    """Return where the ID3, APE and Lyrics3 tags that end a file begin."""
    end = len(data)
    for _ in range(_MAX_TAGS):
        tail = data[max(0, end - 355) : end].rjust(355, b"\0")
        if tail[-32:-24] == b"APETAGEX":
            size = int.from_bytes(tail[-20:-16], "little") + 32 * (tail[-9] >> 7)
        elif tail[-9:] == b"LYRICS200" and tail[-15:-9].isdigit():
            size = int(tail[-15:-9]) + 15
        elif tail[-10:-6] == b"3DI\x04":
            size = _id3_size(tail[-10:])
        elif tail[-128:-125] == b"TAG":
            size = 355 if tail.startswith(b"TAG+") else 128
        else:
            break
        end = max(0, end - size)
    return end


def _split_ogg_chain(data: bytes) -> Iterator[bytes]:
    """Return the sounds that follow one another in an Ogg file, each with its own headers."""
    starts, in_headers = [0], True
    for page in _OGG_PAGE.finditer(data):
        begins_stream = bool(page[1][0] & 2)
        if begins_stream and not in_headers:
            starts.append(page.start())
        in_headers = begins_stream
    return (data[start:end] for start, end in pairwise([*starts, len(data)]))


def _remux(data: bytes, extension: str, serial: int) -> bytes:
    import av

    container, file = _CONTAINERS.get(extension, extension), io.BytesIO()
    options = {"fflags": "+bitexact"} | _OPTIONS.get(extension, {})
    if extension == "ogg":
        options["serial_offset"] = str(serial)
    try:
        with (
            _open_sound(data, container) as source,
            av.open(file, "w", container, container_options=options) as copy,
        ):
            stream = _first_audio_stream(source)
            copied = copy.add_stream_from_template(stream, opaque=True)
            if extension == "webm" and stream.codec_context.name == "vorbis":
                copied.codec_context.extradata = _strip_vorbis_comments(
                    stream.codec_context.extradata or b""
                )
            for packet in _packets(source, stream, extension):
                packet.stream = copied
                copy.mux(packet)
    except (av.FFmpegError, ValueError):
        raise Refusal("sound_damaged") from None
    if not file.getvalue():
        raise Refusal("sound_damaged")
    return file.getvalue()


def _packets(source: "InputContainer", stream: "AudioStream", extension: str) -> Iterator[Any]:
    """Yield a stream's packets, without those that FFmpeg makes of tags between joined files."""
    last: int | None = None
    duration, end = 0, max(stream.start_time or 0, 0) + (stream.duration or 0)
    for packet in source.demux(stream):
        body = memoryview(packet) if packet.size else b""
        if not body or (extension == "flac" and _FLAC_HEADER.search(body)):
            continue
        if extension == "mp3" and int.from_bytes(body[:2]) & 0xFFE6 != 0xFFE2:
            continue
        # Recorders give several packets one time, which containers refuse.
        if last is not None and (packet.dts is None or packet.dts <= last):
            packet.dts = packet.pts = last + 1
        last = packet.dts
        # An Ogg packet that lies past the sound's end has a negative length, read as unsigned.
        if packet.duration and packet.duration >= 2**31:
            packet.duration = duration
        duration = packet.duration or 0
        # Or a loop would gain the silence that pads its last packet.
        if extension == "ogg" and 0 < (left := end - (packet.pts or 0)) < duration:
            packet.duration = left
        yield packet


def _strip_vorbis_comments(headers: bytes) -> bytes:
    """Empty the comments among Vorbis's three headers, as WebM packs them."""
    lengths = re.match(rb"\x02\x1e(\xff*[^\xff])", headers)
    if lengths is None:
        raise ValueError("these are not Vorbis headers")
    first, setup = lengths.end(), lengths.end() + 30 + sum(lengths[1])
    return b"".join(
        [
            bytes([2, 30, len(_NO_COMMENTS)]),
            headers[first : first + 30],
            _NO_COMMENTS,
            headers[setup:],
        ]
    )
