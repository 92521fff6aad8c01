"""Tests what is served of an upload, however it came in, and for how long."""

import base64
import hashlib
import io
import json
import re
import shutil

import pytest
from PIL import Image

from tabard.formats.pictures import extension, read_picture
from tabard.store import worlds
from tabard.store.files import upload_references
from tabard.store.sql.tables import SettingRow
from tabard.store.storage import Storage
from tabard.store.transfer import archives
from tests.support.samples.pictures_and_maps import json_bytes, picture, tower_uvtt
from tests.support.samples.sounds import CHIME, tone
from tests.support.samples.tagged_media import SECRET, decode_samples, tagged_picture, tagged_sound
from tests.support.servers.in_process import create_scene_with_token, eventually
from tests.support.servers.processes import tabard_json
from tests.support.verification.erasure import passes_verification
from tests.support.worlds.stored import StoredWorld, archive_members, restore_archive

PHOTO = tagged_picture("JPEG", size=(800, 800))
OLD_PHOTO = f"{hashlib.sha256(PHOTO).hexdigest()}.{extension(PHOTO)}"
SONG = tagged_sound("mp3", "mp3")
OLD_SONG = f"{hashlib.sha256(SONG).hexdigest()}.mp3"


async def get(server, path, token="none"):
    return await server.call(token, "GET", path)


async def send(server, path, content, token=None):
    sent = await server.call(token or server.gm, "POST", f"/api/{path}", content=content)
    return sent.raise_for_status().json()


async def ways_out(server, name):
    """The picture as each route gives it, once a scene and a sheet have it."""
    gm = await server.client(server.gm)
    scene, _ = await create_scene_with_token(gm)
    await gm.command("scene.update", {"id": scene, "picture": name})
    sheet = await gm.command("actor.create", {"kind": "character", "name": "Zoé", "picture": name})
    paths = [f"/pictures/{name}{tail}" for tail in ("", "/previews/768", "/previews/2048")]
    found = [(await get(server, path)).raise_for_status().content for path in paths]
    character = await get(server, f"/api/characters/{sheet.result['id']}", server.gm)
    exported = await get(server, f"/api/scenes/{scene}/uvtt", server.gm)
    await gm.command("chat.send", {"text": "Here we are"})
    recap = await get(server, f"/api/recap?as={gm.seat}", server.gm)
    (map_image,) = re.findall(r"data:image/\w+;base64,([\w+/=]+)", recap.text)
    encoded = character.json()["portrait"].partition(",")[2], exported.json()["image"], map_image
    return [*found, *map(base64.b64decode, encoded)]


def assert_bare(files):
    for data in files:
        assert SECRET not in data
        assert dict(Image.open(io.BytesIO(data)).getexif()) == {}


@pytest.mark.parametrize("way", ["pictures", "maps", "characters"])
async def test_a_photos_metadata_is_neither_stored_nor_served(server, tmp_path, way):
    encoded = base64.b64encode(PHOTO).decode()
    character = {"format": "tabard-character", "version": 1, "system": "generic"}
    files = {
        "pictures": PHOTO,
        "maps": json_bytes(tower_uvtt() | {"image": encoded}),
        "characters": json_bytes(
            character | {"kind": "character", "name": "Zoé", "portrait": encoded}
        ),
    }
    await send(server, way, files[way])
    (stored,) = tmp_path.glob("data/pictures/*")
    assert_bare([stored.read_bytes(), *await ways_out(server, stored.name)])


def with_old_files(storage):
    """A world whose files have their metadata."""
    storage.pictures.write(OLD_PHOTO, PHOTO)
    storage.sounds.write(OLD_SONG, SONG)
    stored_world = StoredWorld(storage, StoredWorld(storage).world)
    stored_world.do("scene.create", name="Inn", width=8, height=8, picture=OLD_PHOTO)
    stored_world.do("sound.create", title="Song", sound=OLD_SONG, duration=1)
    return stored_world


def test_an_archive_holds_older_files_without_their_metadata(tmp_path):
    with Storage(tmp_path / "earlier") as earlier:
        stored_world = with_old_files(earlier)
        bare = read_picture(PHOTO)
        earlier.pictures.add(bare)
        stored_world.do("scene.create", name="Yard", width=8, height=8, picture=bare.name)
        archive = stored_world.exported()
        assert earlier.pictures.path(OLD_PHOTO).read_bytes() == PHOTO
    assert [data for data in archive_members(archive).values() if SECRET in data] == []
    with Storage(tmp_path / "later") as later:
        copy = StoredWorld(later, restore_archive(later, archive))
        view = copy.replays(copy.gm)[-1]
        assert [scene["picture"] for scene in view["scenes"].values()] == [bare.name] * 2
        (sound,) = view["sounds"].values()
        assert decode_samples(later.sounds.path(sound["sound"]).read_bytes()) == decode_samples(
            SONG
        )
        assert passes_verification(later, copy.world)


async def test_files_that_an_archive_brings_keep_their_names_and_are_served_bare(server, tmp_path):
    with Storage(tmp_path / "earlier") as earlier:
        archive = with_old_files(earlier).exported(as_stored=True)
        world = (await send(server, "archives", archive, server.host))["world"]
    assert_bare(await ways_out(server, OLD_PHOTO))
    song = await get(server, f"/sounds/{OLD_SONG}")
    assert (SECRET in song.content, song.headers["content-type"]) == (False, "audio/mpeg")
    assert decode_samples(song.content) == decode_samples(SONG)
    assert passes_verification(server.storage, world)
    await server.call(server.gm, "POST", "/api/erasures", json={"picture": OLD_PHOTO})
    await server.call(server.host, "DELETE", f"/api/worlds/{world}")
    await eventually(lambda: not list(tmp_path.glob("data/**/*.[jm]p[g3]")))


PAGE = b"<!doctype html><script>alert(1)</script>"


async def restore_with_sounds(server, folder, files):
    """Restore a world that has these bytes as its sounds, and return it and their names."""
    names = [f"{hashlib.sha256(data).hexdigest()}.{suffix}" for suffix, data in files]
    with Storage(folder) as earlier:
        stored_world = StoredWorld(earlier, StoredWorld(earlier).world)
        for name, (_, data) in zip(names, files, strict=True):
            earlier.sounds.write(name, data)
            stored_world.do("sound.create", title="Noise", sound=name, duration=1)
        archive = stored_world.exported(as_stored=True)
    return (await send(server, "archives", archive, server.host))["world"], names


async def test_a_sound_cut_short_or_a_page_named_as_one_is_restored_but_never_sent_out(
    server, tmp_path
):
    files = [("wav", tone()[:30]), ("flac", b"fLaC"), ("mp3", b"\xff\xfb")]
    files += [(suffix, PAGE * 1000) for suffix in ("mp3", "ogg", "wav", "flac", "m4a", "webm")]
    world, names = await restore_with_sounds(server, tmp_path / "earlier", files)
    assert passes_verification(server.storage, world)
    for name in names:
        answer = await get(server, f"/sounds/{name}")
        assert (answer.is_client_error, answer.json()["code"]) == (True, "sound_damaged")
    manifest = archives.export(server.storage, world, archive := io.BytesIO())
    assert manifest.lost_sounds == tuple(sorted(names))
    assert restore_archive(server.storage, archive.getvalue())


async def test_a_page_among_a_sounds_samples_is_served_as_a_sound_in_a_sandbox(server, tmp_path):
    wav = tone()[: -len(PAGE)] + PAGE
    _, (name,) = await restore_with_sounds(server, tmp_path / "earlier", [("wav", wav)])
    served = await get(server, f"/sounds/{name}")
    assert (served.content, served.headers["content-type"]) == (wav, "audio/wav")
    assert served.headers["x-content-type-options"] == "nosniff"
    policy = served.headers["content-security-policy"].split("; ")
    assert {"default-src 'none'", "sandbox"} <= set(policy)


async def test_a_sounds_tags_are_neither_stored_nor_served(server):
    name = (await send(server, "sounds", SONG))["sound"]
    served = (await get(server, f"/sounds/{name}")).content
    assert served == server.storage.sounds.path(name).read_bytes()
    assert (SECRET in served, decode_samples(served)) == (False, decode_samples(SONG))


def damage(path):
    path.write_bytes(bytes(path.stat().st_size - 1))


def lose_folder(path):
    shutil.rmtree(path.parent)


@pytest.mark.parametrize("spoil", [damage, lose_folder])
@pytest.mark.parametrize("kind", ["picture", "sound"])
async def test_sending_a_file_again_repairs_it(server, tmp_path, kind, spoil):
    data = picture() if kind == "picture" else CHIME.data
    name = (await send(server, f"{kind}s", data))[kind]
    spoil(tmp_path / f"data/{kind}s" / name)
    assert (await get(server, f"/{kind}s/{name}")).is_client_error
    assert (await send(server, f"{kind}s", data))[kind] == name
    assert (await get(server, f"/{kind}s/{name}")).content == data


@pytest.mark.parametrize("spoil", [damage, lose_folder])
async def test_sending_it_again_repairs_a_file_that_was_stored_with_its_metadata(server, spoil):
    server.storage.pictures.write(OLD_PHOTO, PHOTO)
    server.storage.sounds.write(OLD_SONG, SONG)
    gm = await server.client(server.gm)
    await create_scene_with_token(gm, picture=OLD_PHOTO)
    await gm.command("sound.create", {"title": "Song", "sound": OLD_SONG, "duration": 1})
    spoil(server.storage.pictures.path(OLD_PHOTO))
    spoil(server.storage.sounds.path(OLD_SONG))
    await send(server, "pictures", PHOTO)
    await send(server, "sounds", SONG)
    assert passes_verification(server.storage, server.world)
    assert_bare([(await get(server, f"/pictures/{OLD_PHOTO}")).content])


@pytest.mark.parametrize("spoil", [damage, lambda path: shutil.rmtree(path.parents[1])])
async def test_sending_a_picture_again_repairs_its_previews(server, tmp_path, spoil):
    name = (await send(server, "pictures", picture(800, 8)))["picture"]
    preview = (await get(server, f"/pictures/{name}/previews/768")).content
    await eventually(lambda: not server.storage.pictures.tiles._cutting)
    spoil(tmp_path / "data/tiles" / name / "preview-768")
    await send(server, "pictures", picture(800, 8))
    assert (await get(server, f"/pictures/{name}/previews/768")).content == preview


@pytest.fixture
async def files(server):
    """The paths of a world's files. The library and another world each have one of them too."""
    gm = await server.client(server.gm)
    colours = {"own": "red", "unused": "green", "in the library": "blue", "shared": "white"}
    names = {key: await server.upload(width=800, colour=colour) for key, colour in colours.items()}
    for key in ("own", "in the library", "shared"):
        await create_scene_with_token(gm, picture=names[key])
    content = {"name": "Moor", "picture": names["in the library"]}
    await send(server, "library/entries", json.dumps({"content": content}), server.host)
    with server.storage.database.writing() as session:
        other = worlds.create(session, "Other", "generic")
    await create_scene_with_token(
        await server.client(server.seat("gm", world=other)), picture=names["shared"]
    )
    sound = (await send(server, "sounds", tone()))["sound"]
    await gm.command("sound.create", {"title": "Chime", "sound": sound, "duration": 1})
    return {key: f"pictures/{name}" for key, name in names.items()} | {"sound": f"sounds/{sound}"}


async def served(server, files):
    return {key for key, path in files.items() if (await get(server, f"/{path}")).is_success}


def on_disk(tmp_path, files):
    return {key for key, path in files.items() if (tmp_path / "data" / path).exists()}


OTHERS = {"in the library", "shared"}


@pytest.mark.both_stores
async def test_a_deleted_worlds_files_stay_unserved_for_a_backup_and_go_with_it(
    server, files, tmp_path
):
    storage = server.storage
    backup = storage.backups.make(storage.database.url, "manual")
    await server.call(server.host, "DELETE", f"/api/worlds/{server.world}")
    assert await served(server, files) == OTHERS
    for tail in ("previews/768", "tiles"):
        assert (await get(server, f"/{files['own']}/{tail}")).status_code == 404
    await eventually(lambda: on_disk(tmp_path, files) == files.keys() - {"unused"})
    backup.unlink()
    upload_references.tidy(storage)
    assert on_disk(tmp_path, files) == OTHERS
    assert list(tmp_path.glob("data/withdrawn/*")) == []


@pytest.mark.parametrize("whole", [False, True])
async def test_a_recovered_world_has_its_files_again(server, files, tmp_path, whole):
    backup = server.storage.backups.make(server.storage.database.url, "daily")
    await server.call(server.host, "DELETE", f"/api/worlds/{server.world}")
    await eventually(lambda: "unused" not in on_disk(tmp_path, files))
    how = ["--database", f"sqlite:///{tmp_path}/new.sqlite"] if whole else ["--world", "Test"]
    tabard_json("recover", backup, "--data", tmp_path / "data", *how)
    assert await served(server, files) == files.keys() - {"unused"}


async def test_a_deleted_fork_takes_only_the_files_that_it_alone_had(server, files):
    fork = await send(server, "forks", json.dumps({"seq": 3, "name": "Fork"}))
    sent = await send(server, "pictures", picture(), fork["token"])
    with server.storage.database.reading() as session:
        world = worlds.find(session, "Fork")
    await server.call(server.host, "DELETE", f"/api/worlds/{world}")
    assert await served(server, files | {"fork": f"pictures/{sent['picture']}"}) == files.keys()


async def test_the_files_of_a_world_whose_deletion_was_cut_short_go_later(server, files, tmp_path):
    with server.storage.database.writing() as session:
        worlds.remove(session, server.world)
    upload_references.tidy(server.storage)
    assert on_disk(tmp_path, files) == OTHERS


async def test_after_an_upgrade_files_of_no_world_are_kept_but_not_served(server, files, tmp_path):
    server.storage.pictures.write(OLD_PHOTO, PHOTO)
    with server.storage.database.writing() as session:
        session.add(SettingRow(key="stray_uploads", value=""))
    upload_references.tidy(server.storage)
    with_stray = files | {"stray": f"pictures/{OLD_PHOTO}"}
    assert await served(server, with_stray) == files.keys()
    assert on_disk(tmp_path, with_stray) == with_stray.keys()
    await send(server, "erasures", json.dumps({"picture": OLD_PHOTO}))
    assert on_disk(tmp_path, with_stray) == files.keys()


async def test_an_upload_that_nothing_used_is_listed_and_erased_in_its_own_world(server, tmp_path):
    anne, other = server.seat("player"), await send(server, "forks", '{"seq": 0, "name": "B"}')
    slip = (await send(server, "pictures", picture(), anne))["picture"]
    await send(server, "sounds", CHIME.data)
    for kind, name in {"picture": slip, "sound": CHIME.name}.items():
        assert (await get(server, f"/api/erasures/{kind}s", server.gm)).json() == {name: ""}
        assert (await get(server, f"/api/erasures/{kind}s", other["token"])).json() == {}
        refused = await server.call(other["token"], "POST", "/api/erasures", json={kind: name})
        assert refused.json()["code"] == f"erasure_{kind}_absent"
        await send(server, "erasures", json.dumps({kind: name}))
        assert (await get(server, f"/api/erasures/{kind}s", server.gm)).json() == {}
        assert list(tmp_path.glob(f"data/**/*{name}")) == []


async def test_a_picture_sent_to_the_library_is_not_listed_to_the_worlds_gms(server):
    content = {"name": "Moor", "picture": await server.upload()}
    await send(server, "library/entries", json.dumps({"content": content}), server.host)
    assert (await get(server, "/api/erasures/pictures", server.gm)).json() == {}


async def test_an_erased_sound_stops_and_is_in_no_list_replay_undo_or_archive(server):
    gm, anne = await server.client(server.gm), await server.client(server.seat("player"))
    await send(server, "sounds", CHIME.data)
    new = {"title": "Slip", "sound": CHIME.name, "duration": 9, "loop": True}
    sound = (await gm.command("sound.create", new)).result
    played = await gm.command("sound.play", sound)
    await anne.until(lambda: anne.view["sounds"])
    assert (await get(server, "/api/erasures/sounds", server.gm)).json() == {CHIME.name: "Slip"}
    await send(server, "erasures", json.dumps({"sound": CHIME.name}))
    for client in (gm, anne):
        await client.until(lambda client=client: not client.view["sounds"])
        assert (await client.replay(played.seq))["sounds"] == {}
    await gm.command("history.undo", {"seq": played.seq})
    assert gm.view["sounds"] == {}
    assert (await get(server, f"/sounds/{CHIME.name}")).status_code == 404
    manifest = archives.export(server.storage, server.world, archive := io.BytesIO())
    assert (CHIME.name.encode() in archive.getvalue(), manifest.lost_sounds) == (False, ())
    assert passes_verification(server.storage, server.world)


async def test_a_picture_that_could_not_be_cut_is_cut_once_it_is_repaired(server, caplog):
    server.storage.pictures.add(large := read_picture(picture(4200, 100)))
    server.storage.pictures.path(large.name).write_bytes(large.data[:200])
    path = f"/pictures/{large.name}/previews/768"
    assert (await get(server, path)).json()["code"] == "picture_uncut"
    caplog.clear()
    await send(server, "pictures", large.data)
    assert Image.open(io.BytesIO((await get(server, path)).content)).width == 768
