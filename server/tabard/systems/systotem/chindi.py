"""The Chindi roll (jet de Chindi), by which the dead come back, unchanged or not."""

from tabard.rules import Act, Line, Plan, Play, Subject, action, prompt, say
from tabard.systems.systotem.characters import SHEETS, Character, is_dead
from tabard.systems.systotem.degeneration import MAX_STAGE
from tabard.systems.systotem.resolution import ChosenBonuses
from tabard.systems.systotem.skill_tests import CalledTest


@action("chindi", glyph="feather", sheets=SHEETS, gm_only=True, even_out=True)
def call_chindi(act: Act, form: CalledTest) -> Plan:
    who = act.subject
    if not is_dead(who):
        raise act.refusal("alive", name=who.name)
    if act.world.awaits(face_chindi.key, who):
        raise act.refusal("chindi_awaited", name=who.name)
    text = form.question(act)
    return Plan(lambda play: play.ask(face_chindi.key, who, text, memo=form))


@prompt("face_chindi")
def face_chindi(act: Act, form: ChosenBonuses, memo: CalledTest) -> Plan:
    who = act.subject
    # The GM may have brought them back by hand while the question waited.
    if not is_dead(who):
        return Plan()
    test = memo.plan_test(act, form)

    def resolve(play: Play) -> None:
        result = test.roll(play)
        play.remove_condition(who, "dead")
        play.edit(who, damage=0, rested=0, bleeding=False, knocked_out=False)
        play.edit(who, healing=False, treated=False)
        changes = [] if result.success else _degenerate(play, who)
        back = Line(say("returns", who=who), tone="heading")
        play.tell(say("faces_chindi", who=who), *result.lines(test.name), back, *changes)

    return Plan(resolve, test.chance)


def _degenerate(play: Play, who: Subject) -> list[Line]:
    stage = min(who.read(Character).degeneration + 1, MAX_STAGE)
    sheet = play.edit(who, degeneration=stage).read(Character)
    effects = [
        say("stage.named", name=entry.name, effect=entry.effect) if entry.effect else entry.name
        for entry in sheet.stages
        if entry.stage == stage
    ] or [say("symptoms.first" if stage == 1 else "stage.untyped")]
    if sheet.weakened:
        effects.append(say("plain", text=sheet.weakened))
    reached = Line(say("degenerates", stage=who.number(stage)), tone="bad")
    return [reached, *(Line(effect, secret=who.secret) for effect in effects)]
