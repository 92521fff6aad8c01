"""Team work (travail en équipe): each helper's modifier goes to the leader's next test."""

from tabard.rules import Act, Line, Plan, Play, say
from tabard.systems.polaris.action_kinds import aimed_action
from tabard.systems.polaris.contests.skill_tests import AnyTest, plan_chosen_test
from tabard.systems.polaris.sheets.base import Being


@aimed_action("help", glyph="heart")
def assist(act: Act, form: AnyTest) -> Plan:
    who, leader = act.subject, act.target
    helped = who.read(Being).helping.split()
    if leader.actor_id in helped:
        raise act.refusal("already_helping", name=leader.name)
    test, what = plan_chosen_test(act, form)

    def resolve(play: Play) -> None:
        result, sheet = test.roll(play), leader.read(Being)
        play.edit(who, helping=" ".join([*helped, leader.actor_id]))
        play.edit(leader, help=sheet.help + result.gain.value, helpers=sheet.helpers + 1)
        play.tell(
            say("helps", who=who, leader=leader, what=what),
            *result.lines(modifier=False),
            Line(say("help.given", leader=leader, bonus=result.gain), tone="heading"),
        )

    return Plan(resolve, test.chance)
