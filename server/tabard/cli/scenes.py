"""The command that writes a scene for another program."""

import os
import sys
from pathlib import Path
from typing import Annotated, cast

import typer

from tabard.cli.archives import replacing
from tabard.cli.options import Data, DatabaseUrl, Json, World, data_folder, open_existing, report
from tabard.engine.state import State
from tabard.formats.exports import export_uvtt
from tabard.store import worlds
from tabard.store.ledger import Ledger
from tabard.store.storage import SQLITE_FILE
from tabard.table.scenes import Scene
from tabard_protocol.refusals import Refusal


def export_scene(
    world: World,
    scene: Annotated[str, typer.Argument(help="The scene's id or name.")],
    file: Annotated[Path, typer.Argument(help="Where to write it, such as inn.dd2vtt.")],
    reveal: Annotated[
        bool, typer.Option("--reveal", help="Write secret doors as plain doors, not as walls.")
    ] = False,
    data: Data = None,
    database: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """Save a scene's picture, walls, doors and lights as a Universal VTT file."""
    if os.path.realpath(file).startswith(str(data_folder(data).resolve() / SQLITE_FILE)):
        sys.exit(f"tabard: {file} is Tabard's own database. Give the map another name.")
    with open_existing(data, database) as storage, storage.database.reading() as session:
        state = Ledger(session, worlds.find(session, world), storage.sources).state
    found = _find(state, scene)
    export = export_uvtt(state, found, storage.pictures.path(found.picture or ""), reveal=reveal)
    with replacing(file) as partial:
        partial.writelines(export.blocks())
    report(
        as_json,
        export.report.model_dump(mode="json", exclude={"notes"}),
        f"Exported “{found.name}” to {typer.format_filename(file)}.",
        *(f"Warning: {warning}" for warning in export.report.warnings),
    )


def _find(state: State, id_or_name: str) -> Scene:
    scenes = cast("list[Scene]", sorted(state.records(Scene.collection).values(), key=repr))
    found = [scene for scene in scenes if scene.id == id_or_name] or [
        scene for scene in scenes if scene.name.casefold() == id_or_name.casefold()
    ]
    if len(found) != 1:
        known = ", ".join(f"{scene.id} “{scene.name}”" for scene in found or scenes)
        raise Refusal("scene_unclear", name=id_or_name, scenes=known or "-")
    return found[0]
