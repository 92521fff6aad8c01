"""Sheets and lines that belong to no world, and the library where a host keeps them."""

from typing import Annotated, Literal

from pydantic import Field

from tabard_protocol.model import HANDLES_MARKERS, Colour, Id, Input, Language, Model, Name
from tabard_protocol.phrases import Scalar

LibraryEntryType = Literal["actor", "unit", "item", "picture"]


class PortableItem(Input):
    kind: Id
    name: Name
    key: Id | None = None
    """What other values call it, if an earlier line of its kind has the same name."""
    values: dict[Id, Scalar] = Field(default_factory=dict)
    """One that refers to another line holds that line's name, or its key."""


class PortableSheet(Input):
    kind: Id
    name: Name
    picture: Id | None = None
    colour: Colour | None = None
    size: float = 1
    values: dict[Id, Scalar] = Field(default_factory=dict)
    items: list[PortableItem] = Field(default_factory=list)
    notes: Annotated[str, HANDLES_MARKERS] = ""
    """A GM's import moves its GM-only passages to `gm_notes`; a player's is refused."""
    gm_notes: Annotated[str, HANDLES_MARKERS] = ""


class ExportedSheet(Input):
    system: Id
    sheet: PortableSheet


class ExportedItem(Input):
    system: Id
    item: PortableItem


class CharacterReport(Model):
    id: str
    seq: int
    reset: tuple[str, ...]
    """The words that label what only a GM may set, and that a player's import left out."""


class NamedPicture(Input):
    name: Name
    picture: Id


class NewLibraryEntry(Input):
    content: ExportedSheet | ExportedItem | NamedPicture
    folder: Id | None = None


class NewLibraryFolder(Input):
    name: Name
    folder: Id | None = None


class LibraryChange(Input):
    """What is left out stays as it is. A nil folder is the top of the library."""

    name: Name | None = None
    folder: Id | None = None


class LibraryFolder(Model):
    id: str
    name: str
    folder: str | None


class LibraryEntry(LibraryFolder):
    shelf: LibraryEntryType
    picture: str | None
    colour: str | None
    system: str | None
    system_name: dict[Language, str] | None
    """Nil for a picture, and if the system is not installed."""
    kind: str | None
    kind_name: dict[Language, str] | None


class LibraryListing(Model):
    folders: tuple[LibraryFolder, ...]
    entries: tuple[LibraryEntry, ...]


SENTENCES = {
    "library_entry_not_found": "That is not in the library, or no longer is.",
    "library_folder_not_found": "That folder is not in the library, or no longer is.",
    "library_folder_loop": "A folder cannot go inside itself.",
    "sheet_other_system": "“{name}” was made for another rule system: {system}.",
    "item_unfit": "The sheet of “{holder}” has no place for a line such as “{name}”.",
    "character_unrecognised": "This is not a character exported from Tabard.",
    "character_too_new": "This character was exported by a newer Tabard or newer rules.",
    "character_encoding": "Some of the file’s letters cannot be read. Save it again as UTF-8.",
    "character_for_gm": "Only a GM can import a sheet of the kind of “{name}”.",
}
