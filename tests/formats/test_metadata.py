"""Tests that uploads keep only their pixels, orientation and colour profile, or their sound."""

import io
import struct
import zlib

import av
import pytest
from PIL import ExifTags, Image, ImageOps, ImageSequence

from tabard.formats.maps import read_map
from tabard.formats.pictures import read_picture, strip_stored_picture
from tabard.formats.sounds import read_sound
from tests.support.samples.sounds import CHIME
from tests.support.samples.tagged_media import (
    PROFILE,
    SECRET,
    decode_samples,
    encode_image,
    exif,
    png_chunk,
    sample_image,
    tagged_picture,
    tagged_sound,
)
from tests.support.worlds.in_memory import raises_refusal


def opened(data):
    return Image.open(io.BytesIO(data))


def red_corner(data):
    image = ImageOps.exif_transpose(opened(data)).convert("RGB")
    corners = {"left": (2, 2), "right": (image.width - 3, 2)}
    return image.size, [side for side, at in corners.items() if image.getpixel(at)[0] > 200]


@pytest.mark.parametrize(
    ("format", "options"),
    [("PNG", {}), ("JPEG", {}), ("JPEG", {"progressive": True}), ("WEBP", {}), ("GIF", {})],
)
def test_a_picture_keeps_every_pixel_and_its_profile_and_nothing_else(format, options):
    data = tagged_picture(format, **options)
    read = read_picture(data)
    before, after = opened(data), opened(read.data)
    assert SECRET not in read.data
    assert after.tobytes() == before.tobytes()
    assert dict(after.getexif()) == {}
    assert after.info.get("icc_profile") == (None if format == "GIF" else PROFILE)
    assert read_picture(read.data) == read


@pytest.mark.parametrize("format", ["JPEG", "PNG"])
def test_a_photo_keeps_its_orientation_alone(format):
    read = read_picture(tagged_picture(format, orientation=6))
    assert dict(opened(read.data).getexif()) == {ExifTags.Base.Orientation: 6}
    assert red_corner(read.data) == ((read.width, read.height), ["right"])
    assert (read.width, read.height) == (30, 40)


def test_the_second_picture_in_a_phones_jpeg_goes():
    data = encode_image(
        sample_image(), "MPO", save_all=True, append_images=[sample_image()], exif=exif()
    )
    assert read_picture(data).data.count(b"\xff\xd8\xff") == 1


TURNED_BY_XMP = b'<rdf:Description tiff:Orientation="6"/>'
IGNORED_TURNS = [
    tagged_picture("WEBP", orientation=6),
    encode_image(sample_image(), "JPEG", xmp=TURNED_BY_XMP),
]


@pytest.mark.parametrize("data", IGNORED_TURNS, ids=["webp", "xmp"])
def test_an_orientation_that_browsers_ignore_turns_only_what_was_stored_with_it(data):
    read = read_picture(data)
    assert red_corner(read.data) == ((40, 30), ["left"])
    assert (read.width, read.height) == (40, 30)
    stored = strip_stored_picture(data)
    assert red_corner(stored) == ((30, 40), ["right"])
    assert (opened(stored).size, SECRET in stored) == ((30, 40), False)


@pytest.mark.parametrize(
    "chunk",
    [
        png_chunk(b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(b" " * 20_000_000)),
        png_chunk(b"tEXt", b"Title\0Inn", damaged=True),
        png_chunk(b"iCCP", b"Broken\0\0", damaged=True),
    ],
    ids=["large xmp", "bad text checksum", "bad profile checksum"],
)
def test_a_png_is_not_refused_for_what_a_browser_skips(chunk):
    plain = encode_image(sample_image(), "PNG")
    assert read_picture(plain[:33] + chunk + plain[33:]).data == plain


def test_a_png_keeps_a_profile_of_two_megabytes():
    data = encode_image(sample_image(), "PNG", icc_profile=PROFILE + bytes(2_000_000))
    assert read_picture(data).data == data


def test_an_avif_becomes_an_upright_webp_and_can_be_a_map():
    data = tagged_picture("AVIF", orientation=6)
    read = read_picture(data)
    assert (read.name[-5:], read.width, read.height) == (".webp", 30, 40)
    assert red_corner(read.data) == ((30, 40), ["right"])
    assert (SECRET in read.data, opened(read.data).info["icc_profile"]) == (False, PROFILE)
    assert read_map(data, "Inn.avif").picture == read
    with raises_refusal("picture_damaged"):
        read_picture(data[:-20])


def test_an_avif_keeps_its_transparency_and_one_too_long_for_a_webp_is_a_png():
    clear = read_picture(encode_image(Image.new("RGBA", (8, 8), (255, 0, 0, 0)), "AVIF"))
    assert opened(clear.data).getpixel((4, 4))[3] == 0
    assert read_picture(encode_image(sample_image((16_384, 8)), "AVIF", speed=10)).name.endswith(
        ".png"
    )


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP", "AVIF"])
def test_an_animation_keeps_its_frames_and_their_timing(format):
    second = Image.new("RGB", (40, 30), "green")
    data = tagged_picture(
        format, save_all=True, append_images=[second], duration=[100, 300], loop=0
    )
    read = read_picture(data)
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(opened(read.data))]
    assert [frame.info["duration"] for frame in frames] == [100, 300]
    assert [frame.getpixel((2, 2))[0] > 200 for frame in frames] == [True, False]
    assert (SECRET in read.data, opened(read.data).info["loop"]) == (False, 0)


SOUNDS = [
    ("mp3", "mp3", "mp3"),
    ("ogg", "libopus", "ogg"),
    ("ogg", "vorbis", "ogg"),
    ("ogg", "flac", "ogg"),
    ("flac", "flac", "flac"),
    ("wav", "pcm_s24le", "wav"),
    ("mp4", "aac", "m4a"),
    ("ipod", "alac", "m4a"),
    ("webm", "libopus", "webm"),
    ("webm", "vorbis", "webm"),
]
ID3 = b"ID3\x04\0\0\0\0\x01\x02" + SECRET.ljust(130, b"\xff")
APE_ITEM = struct.pack("<II", len(SECRET), 0) + b"Title\0" + SECRET
APE = APE_ITEM + b"APETAGEX" + struct.pack("<4I8x", 2000, len(APE_ITEM) + 32, 1, 0)
LYRICS = b"LYRICSBEGIN" + SECRET + b"%06dLYRICS200" % (11 + len(SECRET))
ID3_V1 = b"TAG" + SECRET.ljust(125, b"\0")


@pytest.mark.parametrize(("container", "codec", "extension"), SOUNDS)
def test_a_sound_keeps_every_sample_and_no_tag(container, codec, extension):
    data = tagged_sound(container, codec)
    read = read_sound(ID3 + data + APE + LYRICS + ID3_V1)
    assert (SECRET in data, SECRET in read.data) == (True, False)
    assert read.name.endswith(f".{extension}")
    assert decode_samples(read.data) == decode_samples(data)
    assert decode_samples(read_sound(read.data).data) == decode_samples(data)
    with av.open(io.BytesIO(read.data)) as sound:
        assert sound.duration / av.time_base == pytest.approx(0.2, abs=0.05)


@pytest.mark.parametrize(("container", "codec", "_"), SOUNDS[:5])
def test_sounds_that_were_joined_end_to_end_lose_the_tags_between_them(container, codec, _):
    data = tagged_sound(container, codec)
    joined = read_sound(data + ID3_V1 * (codec == "mp3") + data).data
    assert SECRET not in joined
    # A FLAC file's header gives its length, so it ends with its first sound.
    assert round(len(joined) / len(read_sound(data).data)) == (1 if container == "flac" else 2)


def test_a_film_is_left_with_its_sound_alone():
    read = read_sound(tagged_sound("webm", "libopus", video=True))
    with av.open(io.BytesIO(read.data)) as sound:
        assert [stream.type for stream in sound.streams] == ["audio"]


def test_a_webm_loses_the_comments_inside_its_vorbis_headers():
    data = tagged_sound("webm", "vorbis")
    with av.open(io.BytesIO(data)) as source, av.open(file := io.BytesIO(), "w", "webm") as copy:
        stream = copy.add_stream_from_template(source.streams[0], opaque=True)
        headers = stream.codec_context.extradata
        comments = b"\x03vorbis" + struct.pack("<I", len(SECRET)) + SECRET + bytes(4) + b"\x01"
        parts = bytes([2, 30, len(comments)]), headers[3:33], comments, headers[33 + headers[2] :]
        stream.codec_context.extradata = b"".join(parts)
        for packet in filter(lambda packet: packet.size, source.demux()):
            packet.stream = stream
            copy.mux(packet)
    read = read_sound(file.getvalue())
    assert (SECRET in file.getvalue(), SECRET in read.data) == (True, False)
    assert decode_samples(read.data) == decode_samples(file.getvalue())


def test_a_plain_wav_is_unchanged_and_one_cut_within_its_header_is_refused():
    assert read_sound(CHIME.data) == CHIME
    with raises_refusal("sound_unrecognised"):
        read_sound(CHIME.data[:30])
    with raises_refusal("sound_damaged"):
        read_sound(CHIME.data[:44])


def test_a_tag_that_is_not_utf_8_does_not_spoil_a_sound():
    data = tagged_sound("wav", "pcm_s16le")
    assert read_sound(data.replace(SECRET, b"\xe9" * len(SECRET))) == read_sound(data)
