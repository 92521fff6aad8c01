"""Encryption (cryptage): by a program alone, or by an operator who chooses its difficulty."""

from tabard.rules import Act, Form, Line, Number, Plan, Play, Refusal, forms, say, summed
from tabard.systems.polaris.action_kinds import device_action
from tabard.systems.polaris.devices.identification import applies, with_identification
from tabard.systems.polaris.resolution import Score, half_term, penalty_term, plan_test
from tabard.systems.polaris.scores import score_for
from tabard.systems.polaris.sheets.characters import Character
from tabard.systems.polaris.sheets.computers import Computer
from tabard.systems.polaris.sheets.programs import best_level


class ManualEncryption(Form):
    """The form with which an operator chooses an encryption's difficulty."""

    chosen_difficulty: int = forms.integer(3, 0, 99)


@device_action("encrypt", glyph="chip", sheets=(Character, Computer), at_once=True)
def encrypt(act: Act) -> Plan:
    who = act.subject
    if not (level := best_level(who.sheet, "encryption", "encryptor")):
        raise Refusal("subject_unfit", name=who.name)
    return _plan_encryption(act, Score.plain(who.number(level).called("tool"), who), level)


@device_action("encrypt_by_hand", glyph="lock")
def encrypt_by_hand(act: Act, form: ManualEncryption) -> Plan:
    """Encrypt with an operator's skill. An Encryptor (Crypteur) program cannot help with it."""
    who, chosen = act.subject, Number(value=form.chosen_difficulty)
    score = score_for(act, "cryptography").plus(penalty_term("difficulty", chosen))
    return _plan_encryption(
        act, score, best_level(who.sheet, "encryption"), chosen.called("difficulty")
    )


def _plan_encryption(act: Act, score: Score, program: int, *chosen: Number) -> Plan:
    who, message = act.subject, act.target
    applicable = applies(act, "message", when_set=False, otherwise="already_encrypted")
    test = plan_test(act, score)
    bonus = act.declare(half_term("program", who.number(program)))

    def resolve(play: Play) -> None:
        result = test.roll(play)
        terms = [*chosen, result.gain, bonus]
        level = summed(terms).map(lambda points: max(points, 0) * result.success)
        play.edit(message, full_level=level.value, level=level.value)
        done = Line(say("encrypted_at", level=level), terms, "heading")
        play.tell(
            say("encrypts", who=who, target=message),
            *result.lines(),
            done if level.value else Line(say("stays_clear"), tone="heading"),
        )

    return with_identification(act, Plan(resolve, test.chance), applicable=applicable)
