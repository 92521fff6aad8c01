"""Decrypting a message (décryptage) and breaking a lock (brise-code), which work alike."""

from tabard.rules import Act, Line, Plan, Play, say
from tabard.systems.polaris.action_kinds import device_action
from tabard.systems.polaris.devices.identification import applies, with_identification
from tabard.systems.polaris.resolution import half_term, penalty_term, plan_test
from tabard.systems.polaris.scores import score_for
from tabard.systems.polaris.sheets.devices import Device, DeviceKind
from tabard.systems.polaris.sheets.programs import Purpose, best_level
from tabard.systems.polaris.sheets.skills import SkillUse


@device_action("decrypt", glyph="book", at_once=True)
def decrypt(act: Act) -> Plan:
    return _crack(act, "message", "cryptography", "decryption")


@device_action("break_lock", glyph="lock", at_once=True)
def break_lock(act: Act) -> Plan:
    return _crack(act, "lock", "locks", "code_breaker")


def _crack(act: Act, kind: DeviceKind, use: SkillUse, tool: Purpose) -> Plan:
    who, target = act.subject, act.target
    applicable = applies(act, kind, when_set=True, otherwise=f"{kind}_open")
    before = target.read(Device).level
    score = score_for(act, use).plus(
        penalty_term(kind, target.gauge(before)),
        half_term("program", who.number(best_level(who.sheet, tool))),
    )
    test = plan_test(act, score)

    def resolve(play: Play) -> None:
        result = test.roll(play)
        after = target.gauge(max(before - result.gain.value, 0))
        play.edit(target, level=after.value)
        left = say("level.left", before=before, after=after)
        play.tell(
            say(f"cracks.{kind}", who=who, target=target),
            *result.lines(),
            Line(left, secret=after.secret),
            Line(say(f"{kind}.holds" if after.value else f"{kind}.yields"), tone="heading"),
        )

    return with_identification(act, Plan(resolve, test.chance), applicable=applicable)
