"""What EXP pays for, and the end of a game session (séance)."""

from tabard.rules import Act, Line, Plan, Play, Refusal, action, say
from tabard.systems.etoiles.characteristics import CHARACTERISTICS, EXCELLENT
from tabard.systems.etoiles.characters import Character
from tabard.systems.etoiles.items import Skill


@action("keep_excellent", glyph="star", sheets=(Character,), even_out=True)
def keep_excellent(act: Act) -> Plan:
    """Make a PC pay 1 EXP for each Excellent characteristic. An NPC keeps them for nothing."""
    who, sheet = act.subject, act.subject.read(Character)
    kept = [say(f"field.{key}") for key in CHARACTERISTICS if sheet.rank(key) == EXCELLENT]
    if not sheet.is_pc or not kept:
        raise Refusal("subject_unfit", name=who.name)
    cost = act.number("cost", who.number(len(kept)))
    if cost.value > sheet.exp:
        raise act.refusal("not_enough_exp", cost=cost.value)

    def resolve(play: Play) -> None:
        play.edit(who, exp=sheet.exp - cost.value)
        paid = Line(say("excellent.kept", kept=kept), [cost], secret=who.secret)
        play.tell(say("excellent.title", who=who), paid)

    return Plan(resolve)


@action("end_session", glyph="book", gm_only=True)
def end_session(act: Act) -> Plan:
    """Allow the skills that a critical failure had barred to be improved again."""
    barred = [
        (who, skill)
        for who in act.world.actors(Character)
        for skill in who.sheet.items(Skill)
        if skill.barred
    ]

    def resolve(play: Play) -> None:
        lines = [Line(say("session.skills"))]
        for who, skill in barred:
            play.edit(who, skill, barred=False)
            lines.append(Line(say("session.skill", who=who, name=skill.name), secret=who.secret))
        play.tell(say("session.title"), *lines)

    return Plan(resolve)
