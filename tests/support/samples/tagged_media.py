"""Pictures and sounds that carry `SECRET` wherever their format has room for it."""

import io
import struct
import zlib

import av
import numpy
from PIL import ExifTags, Image, ImageCms

SECRET = b"12 Elm Row"
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
XMP = b"<x:xmpmeta>" + SECRET + b"</x:xmpmeta>"


def exif(orientation=1):
    made = Image.Exif()
    made[ExifTags.Base.Orientation] = orientation
    made[ExifTags.Base.ImageDescription] = SECRET.decode()
    made.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (48.0, 51.0, 24.0)
    return made.tobytes()


def sample_image(size=(40, 30)):
    """Return a blue image, with a red quarter at the top left."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1] // 2))
    return image


def encode_image(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def png_chunk(kind, body, *, damaged=False):
    return len(body).to_bytes(4) + kind + body + (zlib.crc32(kind + body) ^ damaged).to_bytes(4)


def tagged_picture(format, orientation=1, size=(40, 30), **options):
    options |= {"exif": exif(orientation), "xmp": XMP, "comment": SECRET, "icc_profile": PROFILE}
    data = encode_image(sample_image(size), format, **options)
    if format == "PNG":
        texts = png_chunk(b"tEXt", b"Title\0" + SECRET) + png_chunk(b"prVt", SECRET)
        data = data[:33] + texts + data[33:-12] + texts + data[-12:]
    elif format == "JPEG":
        captions = b"\xff\xed" + (len(SECRET) + 2).to_bytes(2) + SECRET
        data = data[:2] + captions + data[2:-2] + captions + data[-2:]
    elif format == "WEBP":
        body = data[8:] + b"note" + struct.pack("<I", len(SECRET)) + SECRET
        data = b"RIFF" + struct.pack("<I", len(body)) + body
    return data if format == "AVIF" else data + SECRET


def tagged_sound(container, codec, *, video=False):
    """Return a fifth of a second of sound, with `SECRET` in its tags."""
    file, rate = io.BytesIO(), 48_000
    with av.open(file, "w", container) as output:
        output.metadata["title"] = SECRET.decode()
        stream = output.add_stream(codec, rate, {"strict": "experimental"})
        stream.metadata["title"] = SECRET.decode()
        if video:
            film = output.add_stream("libvpx", 5, width=40, height=30)
            output.mux([*film.encode(av.VideoFrame.from_image(sample_image())), *film.encode()])
        wave = (9000 * numpy.sin(numpy.arange(rate // 5) / 10)).astype("int16")
        frame = av.AudioFrame.from_ndarray(wave[None], "s16", "mono")
        frame.rate, frame.pts = rate, 0
        output.mux([*stream.encode(frame), *stream.encode()])
    return file.getvalue()


def decode_samples(data):
    with av.open(io.BytesIO(data)) as sound:
        return b"".join(frame.to_ndarray().T.tobytes() for frame in sound.decode(audio=0))
