"""Maps that come from other programs, or go to them."""

from tabard_protocol.model import Model

COLLECTIONS: dict[str, type[Model]] = {}
SENTENCES = {
    "file_unrecognised": "This is not a picture (PNG, JPEG, WebP, GIF) or a Universal VTT map.",
    "file_foundry": "This is a Foundry scene, which this version cannot import.",
}
