"""Sets the fields of a sheet, or of one of its items, by hand."""

from collections.abc import Mapping

from tabard.referee.form_validation import validate_form
from tabard.referee.world_access import RefereePlay
from tabard.rules import gauges
from tabard.rules.forms import fields
from tabard.rules.sheets import Item
from tabard.rules.subjects import Subject
from tabard_protocol.phrases import Scalar
from tabard_protocol.refusals import Refusal


def edit_by_hand(
    play: RefereePlay, subject: Subject, item: Item | None, given: Mapping[str, Scalar]
) -> Subject:
    """Check and store the values. In a bar's field, a string is read as if it were typed."""
    holder = item.id if item else None
    bars = {gauges.key_of(gauge) for gauge in subject.sheet.gauges()}
    typed = {
        key: text for key, text in given.items() if isinstance(text, str) and (holder, key) in bars
    }
    # Other values go first, since one of them may be the maximum at which a gain stops.
    subject = _validate_and_store(
        play, subject, holder, {key: value for key, value in given.items() if key not in typed}
    )
    for field, text in typed.items():
        found = (
            gauge for gauge in subject.sheet.gauges() if gauges.key_of(gauge) == (holder, field)
        )
        if (gauge := next(found, None)) is None:
            raise Refusal("argument_type", field=field, expected="number")
        value = gauges.value_after_typing(subject.sheet, gauge, text)
        subject = _validate_and_store(play, subject, holder, {field: value})
    return subject


def fill_new_item_gauges(
    play: RefereePlay, subject: Subject, item: str, given: Mapping[str, Scalar]
) -> None:
    """Fill the bars of an item that has just been added, unless they were given a value."""
    for gauge in play.fresh(subject).sheet.gauges():
        if gauge.holder == item and gauge.field not in given and not gauge.counts_harm:
            play.edit(subject, gauge.item, **{gauge.field: gauge.max})


def numbers_given_as_text(kind: type[Item], given: Mapping[str, Scalar]) -> dict[str, Scalar]:
    """Pick the strings given for an item's numbers, which can be read only once it exists."""
    numbers = {field.key for field in fields(kind) if field.type in ("integer", "number")}
    return {key: text for key, text in given.items() if isinstance(text, str) and key in numbers}


def _validate_and_store(
    play: RefereePlay, subject: Subject, holder: str | None, given: Mapping[str, Scalar]
) -> Subject:
    sheet = subject.sheet
    item = next((item for item in sheet.all_items() if item.id == holder), None)
    form = item or sheet
    values = validate_form(play, type(form), given, vars(form), sheet=sheet)
    edited = play.edit(subject, item, **{key: values[key] for key in given})
    for gauge in edited.sheet.gauges():
        # A part of a pool takes what it needs from the others, which may not have been enough.
        asked = gauge.pool and gauge.holder == holder and gauge.field in given
        if asked and (room := gauges.value_of(edited.sheet, gauge)) != values[gauge.field]:
            raise Refusal("argument_too_large", field=gauge.field, limit=room)
    return edited
