"""Creates a sheet from a preset, which is a ready-made sheet, in the GM's language."""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from tabard.referee.world_access import RefereePlay
from tabard.rules.forms import Form, fields
from tabard.rules.phrase_formatting import format_phrase
from tabard.rules.presets import Preset
from tabard.rules.sheets import word
from tabard.rules.subjects import Subject
from tabard.rules.system import System
from tabard_protocol.model import Language
from tabard_protocol.phrases import Scalar
from tabard_protocol.refusals import Refusal


def find_preset(system: System, kind: str, key: str) -> Preset:
    if key not in (offered := system.presets_of(kind)):
        raise Refusal("argument_choice", field="preset", choices=", ".join(offered))
    return offered[key]


def create_from_preset(
    play: RefereePlay,
    preset: Preset,
    language: Language,
    name: str,
    given: Mapping[str, Scalar],
    **traits: object,
) -> Subject:
    """Create a sheet and its items from a preset. The `given` values replace the preset's."""
    ids: dict[str, str] = {}

    def text(key: str) -> str:
        return format_phrase(play.system.all_words, word(key), language)

    def filled(form: type[Form], values: Mapping[str, Scalar]) -> dict[str, Scalar]:
        found = dict(values)
        for field in (field for field in fields(form) if field.key in values):
            if field.type == "item":
                found[field.key] = ids.get(str(values[field.key]))
            elif field.type == "text":
                found[field.key] = text(str(values[field.key]))
        return found

    own = {key: value for key, value in preset.values.items() if key not in given}
    sheet = preset.kind.model_construct(None, **filled(preset.kind, own), **given)
    subject = play.create(name, sheet, **{"size": preset.size} | traits)
    for part in preset.parts:
        values = filled(part.kind, {**part.kind.presets.get(part.key, {}), **part.values})
        ids[part.key] = play.give(subject, text(f"preset.{part.key}"), part.kind.read(values))
    # Only now do the items have ids, which the sheet's own fields may name.
    return play.edit(subject, None, **filled(preset.kind, own))


@cache
def portrait_base64(package: str, key: str) -> str:
    """Return a preset's portrait, a WebP, in base 64."""
    return b64encode((files(package) / "art" / f"{key}.webp").read_bytes()).decode()
