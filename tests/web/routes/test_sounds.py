"""Tests uploading and serving sounds."""

import pytest

from tabard.formats.sounds import read_sound
from tests.support.samples.pictures_and_maps import picture
from tests.support.samples.sounds import CHIME
from tests.support.samples.tagged_media import tagged_sound
from tests.support.worlds.in_memory import raises_refusal

TAG = b"ID3\x04\0\0\0\0\x01\x02" + b"\xff" * 130


@pytest.mark.parametrize("start", [b"", TAG, TAG + bytes(300)], ids=["bare", "tag", "padded tag"])
def test_a_sound_is_told_by_its_content(start):
    assert read_sound(start + tagged_sound("mp3", "mp3")).name.endswith(".mp3")


@pytest.mark.parametrize(
    ("container", "codec"), [("mp2", "mp2"), ("matroska", "aac"), ("aiff", "pcm_s16be")]
)
def test_a_sound_in_another_format_is_refused(container, codec):
    with raises_refusal("sound_unrecognised"):
        read_sound(tagged_sound(container, codec))


def test_a_playlist_is_not_followed_to_the_files_that_it_names(tmp_path, monkeypatch):
    (tmp_path / "chime.wav").write_bytes(CHIME.data)
    monkeypatch.chdir(tmp_path)
    with raises_refusal("sound_unrecognised"):
        read_sound(b"ffconcat version 1.0\nfile chime.wav\n")


@pytest.mark.parametrize(
    "data",
    [picture(format="WEBP"), "<p>hi".encode("utf-16"), TAG + b"<p>", b"\0\0\0\x1cftypavif", b"ID3"],
    ids=["webp", "text", "tagged text", "avif", "cut tag"],
)
def test_what_only_begins_like_a_sound_is_refused(data):
    with raises_refusal("sound_unrecognised"):
        read_sound(data)


async def test_a_gm_alone_uploads_a_sound_which_is_then_served_in_ranges(server):
    denied = await server.call(server.seat("player"), "POST", "/api/sounds", content=CHIME.data)
    assert (denied.status_code, CHIME.name in server.storage.sounds) == (403, False)
    sent = await server.call(server.gm, "POST", "/api/sounds", content=CHIME.data)
    path = f"/sounds/{sent.json()['sound']}"
    part = await server.call("nobody", "GET", path, headers={"Range": "bytes=8-11"})
    assert (part.status_code, part.content) == (206, b"WAVE")
    assert part.headers["content-type"] == "audio/wav"
    assert (await server.call("nobody", "GET", "/sounds/tabard.sqlite")).status_code == 404


async def test_a_title_reaches_no_frame_of_a_player_not_even_through_history(server):
    await server.call(server.gm, "POST", "/api/sounds", content=CHIME.data)
    gm, anne = await server.client(server.gm), await server.wire(server.seat("player"))
    new = {"title": "Traitor", "sound": CHIME.name, "duration": 60}
    sound = (await gm.command("sound.create", new)).result
    played = await gm.command("sound.play", sound)
    await anne.send(t="query", id="q", name="history.entries", args={})
    answer = await anne.next("ack", "refused")
    assert [entry["seq"] for entry in answer["result"]["entries"]] == [played.seq]
    assert anne.view["sounds"][sound["id"]]["sound"] == CHIME.name
    assert b"Traitor" not in b"".join(anne.frames)
