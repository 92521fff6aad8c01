"""Creates a demo world, with the same commands as a GM's."""

from importlib.resources import files

from tabard.demo import bridge_ambush, chapel, chapel_cast
from tabard.demo.recordings import record_then_build
from tabard.demo.scratch_world import open_scratch_world, typed_text
from tabard.formats.pictures import PictureFile, read_picture
from tabard.rules import Demo
from tabard.store.storage import Storage
from tabard.systems import registry
from tabard_protocol.model import Language
from tabard_protocol.refusals import Refusal

GENERIC_DEMO = Demo("chapel", "skull", "tabard.demo", chapel.build_chapel, bridge_ambush.RECORDING)
"""The generic system's demo. Its encounter needs that system's sheets."""


def systems_by_demo_key() -> dict[str, str]:
    """Return the system of each demo, by the demo's key."""
    systems = registry.installed().items()
    return {demo.key: id for id, system in systems for demo in system.demos} | {
        GENERIC_DEMO.key: "generic"
    }


def find_demo(system: str, key: str | None) -> Demo:
    """Find a system's demo by its key. With no key, it is the system's first."""
    own = (GENERIC_DEMO,) if system == "generic" else registry.find(system).demos
    if not own:
        raise Refusal("demo_absent", name=system)
    demos = {demo.key: demo for demo in own}
    if key and key not in demos:
        raise Refusal("demo_not_found", name=key, choices=", ".join(demos))
    return demos[key] if key else own[0]


def create_demo(
    storage: Storage,
    language: Language,
    name: str | None = None,
    system: str = "generic",
    key: str | None = None,
) -> str:
    """Create a demo world, and return its id.

    It is stored in one transaction, so that no half-made demo can be left behind.
    """
    demo = find_demo(system, key)
    title = registry.find(system).all_words.get(f"demo.{demo.key}", chapel_cast.WORLD_NAME)
    art = _read_art(demo.package)
    _store_pictures(storage, art)
    pictures = {key: picture.name for key, picture in art.items()}
    name = name or typed_text(title, language)
    with open_scratch_world(name, system, language, pictures, storage.environment) as stage:
        if demo.recording:
            record_then_build(stage, demo.recording, demo)
        else:
            demo.build(stage)
        with storage.database.writing() as session:
            world = stage.copy_to(session)
    # Deleting another demo meanwhile would have withdrawn the pictures that they share.
    _store_pictures(storage, art)
    return world


def _read_art(package: str) -> dict[str, PictureFile]:
    art = (file for file in (files(package) / "art").iterdir() if file.name.endswith(".webp"))
    return {file.name.removesuffix(".webp"): read_picture(file.read_bytes()) for file in art}


def _store_pictures(storage: Storage, art: dict[str, PictureFile]) -> None:
    for picture in art.values():
        storage.pictures.add(picture)
