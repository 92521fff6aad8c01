"""Stores the host's library of sheets, items and pictures.

It is in no world's log, so nothing here can be undone.
"""

from collections.abc import Mapping

from pydantic import TypeAdapter
from sqlalchemy.orm import defer
from sqlmodel import Session, col, delete, select, update

from tabard.environment import new_id
from tabard.locales import by_language
from tabard.rules.world import numbered
from tabard.store.sql.tables import LibraryEntryRow, LibraryFolderRow, UploadRow
from tabard.systems.registry import system_or_fallback
from tabard_protocol.library import (
    ExportedItem,
    ExportedSheet,
    LibraryChange,
    LibraryEntry,
    LibraryFolder,
    LibraryListing,
    NamedPicture,
    NewLibraryEntry,
    NewLibraryFolder,
)
from tabard_protocol.model import Language, Plain
from tabard_protocol.refusals import Refusal

_BODY = TypeAdapter(Plain)
_UNIT_GLYPHS = {"troop", "ship"}


def list_all(session: Session) -> LibraryListing:
    folders = session.exec(select(LibraryFolderRow))
    without_bodies = select(LibraryEntryRow).options(defer(LibraryEntryRow.body))  # type: ignore[arg-type]
    return LibraryListing(
        folders=tuple(LibraryFolder.model_validate(row, from_attributes=True) for row in folders),
        entries=tuple(map(_describe_entry, session.exec(without_bodies))),
    )


def entry_content(session: Session, id: str) -> Plain:
    """Read an entry's content as it was given, under its present name."""
    row = _entry_row(session, id)
    body = _BODY.validate_json(row.body) | {"name": row.name}
    return body if row.what == "picture" else {"system": row.system, row.what: body}


def add_entry(session: Session, new: NewLibraryEntry) -> str:
    _require_folder(session, new.folder)
    match new.content:
        case ExportedSheet(system=system, sheet=sheet):
            what, body = "sheet", sheet.plain()
        case ExportedItem(system=system, item=item):
            what, body = "item", item.plain()
        case NamedPicture() as picture:
            what, body, system = "picture", picture.plain(), ""
    row = LibraryEntryRow(
        id=new_id(),
        folder=new.folder,
        what=what,
        system=system or None,
        body=_BODY.dump_json(body),
        name=body["name"],
        kind=body.get("kind"),
        picture=body.get("picture"),
        colour=body.get("colour"),
    )
    # It was sent through a world, whose other GMs must not find it among their unused uploads.
    session.exec(delete(UploadRow).filter_by(name=row.picture))
    session.add(row)
    return row.id


def duplicate_entry(session: Session, id: str) -> str:
    row = _entry_row(session, id)
    siblings = select(LibraryEntryRow.name).where(LibraryEntryRow.folder == row.folder)
    name = next(numbered(row.name, set(session.exec(siblings)), first=2))
    copy = LibraryEntryRow(id=new_id(), name=name, **row.model_dump(exclude={"id", "name"}))
    session.add(copy)
    return copy.id


def change_entry(session: Session, id: str, change: LibraryChange) -> None:
    _apply_change(session, _entry_row(session, id), change)


def remove_entry(session: Session, id: str) -> str | None:
    """Delete an entry, and return its picture, which may now be of no use."""
    row = _entry_row(session, id)
    session.delete(row)
    return row.picture


def add_folder(session: Session, new: NewLibraryFolder) -> str:
    _require_folder(session, new.folder)
    row = LibraryFolderRow(id=new_id(), name=new.name, folder=new.folder)
    session.add(row)
    return row.id


def change_folder(session: Session, id: str, change: LibraryChange) -> None:
    _lock_folders(session)
    row, above = _folder_row(session, id), change.folder
    while above is not None:
        if above == id:
            raise Refusal("library_folder_loop")
        above = _folder_row(session, above).folder
    _apply_change(session, row, change)


def remove_folder(session: Session, id: str) -> None:
    """Delete a folder, and move what it holds up into its parent."""
    _lock_folders(session)
    row = _folder_row(session, id)
    for table in (LibraryEntryRow, LibraryFolderRow):
        session.exec(update(table).where(col(table.folder) == id).values(folder=row.folder))
    session.delete(row)


def _describe_entry(row: LibraryEntryRow) -> LibraryEntry:
    system = system_or_fallback(row.system or "")

    def worded(key: str) -> Mapping[Language, str] | None:
        words = system.words.get(key)
        return by_language(words) if words else None

    sheet = "unit" if system.sheet_kind(row.kind or "").glyph in _UNIT_GLYPHS else "actor"
    stored = {key: getattr(row, key) for key in LibraryEntry.model_fields if hasattr(row, key)}
    derived = {
        "shelf": sheet if row.what == "sheet" else row.what,
        "system_name": worded("system.name"),
        "kind_name": worded(f"{row.what}.{row.kind}"),
    }
    return LibraryEntry.model_validate(stored | derived)


def _apply_change(
    session: Session, row: LibraryEntryRow | LibraryFolderRow, change: LibraryChange
) -> None:
    if "folder" in change.model_fields_set:
        _require_folder(session, change.folder)
        row.folder = change.folder
    row.name = change.name or row.name


def _entry_row(session: Session, id: str) -> LibraryEntryRow:
    if not id.isalnum() or (row := session.get(LibraryEntryRow, id)) is None:
        raise Refusal("library_entry_not_found")
    return row


def _folder_row(session: Session, id: str) -> LibraryFolderRow:
    if not id.isalnum() or (row := session.get(LibraryFolderRow, id)) is None:
        raise Refusal("library_folder_not_found")
    return row


def _lock_folders(session: Session) -> None:
    """Lock every folder's row, or two nodes could each move one folder into the other."""
    session.exec(select(LibraryFolderRow.id).order_by(LibraryFolderRow.id).with_for_update()).all()


def _require_folder(session: Session, id: str | None) -> None:
    if id is not None:
        _folder_row(session, id)
