"""Sheets and lines that belong to no world, and the library where a host keeps them."""

from typing import Annotated, Literal

from pydantic import Field

from tabard_protocol.model import HANDLES_MARKERS, Colour, Id, Input, Language, Model, Name
from tabard_protocol.phrases import Scalar

LibraryEntryType = Literal["actor", "unit", "item", "picture"]


class PortableItem(Input):
    """A line of a sheet, such as a weapon, outside any world."""

    kind: Id
    """The key of its `ItemKind`."""
    name: Name
    key: Id | None = None
    """What other values call it, if an earlier line of its kind has the same name."""
    values: dict[Id, Scalar] = Field(default_factory=dict)
    """Its fields. One that refers to another line holds that line's name, or its key."""


class PortableSheet(Input):
    """A sheet with its lines, outside any world."""

    kind: Id
    """The key of its `SheetKind`."""
    name: Name
    picture: Id | None = None
    colour: Colour | None = None
    size: float = 1
    """The width of its tokens, in cells."""
    values: dict[Id, Scalar] = Field(default_factory=dict)
    items: list[PortableItem] = Field(default_factory=list)
    notes: Annotated[str, HANDLES_MARKERS] = ""
    """Its notes. A GM's import moves their GM-only passages to `gm_notes`; a player's is
    refused."""
    gm_notes: Annotated[str, HANDLES_MARKERS] = ""


class ExportedSheet(Input):
    """A sheet, and the id of the rule system that it was made for."""

    system: Id
    sheet: PortableSheet


class ExportedItem(Input):
    """A line of a sheet, and the id of the rule system that it was made for."""

    system: Id
    item: PortableItem


class CharacterReport(Model):
    """The answer to the import of a character file."""

    id: str
    """The id of the new sheet."""
    seq: int
    """The entry that created it."""
    reset: tuple[str, ...]
    """The words that label what only a GM may set, and that a player's import left out."""


class NamedPicture(Input):
    """An uploaded picture, and the name to list it under."""

    name: Name
    picture: Id


class NewLibraryEntry(Input):
    """The request to add a sheet, a line or a picture to the library."""

    content: ExportedSheet | ExportedItem | NamedPicture
    folder: Id | None = None
    """The id of the folder that takes it. Nil is the top of the library."""


class NewLibraryFolder(Input):
    """The request to create a folder in the library."""

    name: Name
    folder: Id | None = None
    """The id of its parent. Nil is the top of the library."""


class LibraryChange(Input):
    """The request to rename or move an entry or a folder.

    What is left out stays as it is. A nil folder is the top of the library.
    """

    name: Name | None = None
    folder: Id | None = None


class LibraryFolder(Model):
    """A folder of the library."""

    id: str
    name: str
    folder: str | None
    """The id of the folder that holds it. Nil is the top of the library."""


class LibraryEntry(LibraryFolder):
    """A sheet, a line or a picture, as the library lists it."""

    shelf: LibraryEntryType
    """What it is: a character, a unit such as a troop or a ship, a line, or a picture."""
    picture: str | None
    colour: str | None
    system: str | None
    """The id of the rule system that it was made for."""
    system_name: dict[Language, str] | None
    """That system's name. Nil for a picture, and if the system is not installed."""
    kind: str | None
    """The key of its kind of sheet or line."""
    kind_name: dict[Language, str] | None


class LibraryListing(Model):
    """Everything in the library."""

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
