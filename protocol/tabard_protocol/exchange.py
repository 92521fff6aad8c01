"""Maps that come from other programs, or go to them."""

from tabard_protocol.model import Model

COLLECTIONS: dict[str, type[Model]] = {}
SENTENCES = {
    "file_unrecognised": (
        "This is not a picture (PNG, JPEG, WebP, GIF), a Universal VTT map or a Foundry scene."
    ),
}
