"""Maps that come from other programs, or go to them."""

from tabard_protocol.model import Model

COLLECTIONS: dict[str, type[Model]] = {}
SENTENCES = {
    "picture_uncut": "The server could not reduce this picture. Its log says why.",
    "scene_unclear": "“{name}” does not name one scene. Choose among: {scenes}.",
    "file_unrecognised": (
        "This is not a picture (PNG, JPEG, WebP, GIF), a Universal VTT map or a Foundry scene."
    ),
}
