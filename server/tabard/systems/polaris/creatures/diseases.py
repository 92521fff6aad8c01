"""The disease (maladie) that a contagious creature's wounds carry: a Constitution test a day."""

from typing import NamedTuple

from tabard.rules import DAY, Act, Degree, Line, Plan, Play, Subject, prompt, say
from tabard.systems.polaris.margins import Verdict
from tabard.systems.polaris.resolution import plan_test, secret_lines
from tabard.systems.polaris.scores import bare_score
from tabard.systems.polaris.sheets.base import Being


class DiseaseCourse(NamedTuple):
    """How many days a disease lasts, and the margin that cures it."""

    days: int
    margin: int
    """The least margin of success that cures."""


COURSES = {
    "light": DiseaseCourse(2, 5),
    "medium": DiseaseCourse(4, 10),
    "serious": DiseaseCourse(6, 15),
    "critical": DiseaseCourse(10, 15),
    "mortal": DiseaseCourse(16, 15),
}
_PROMPT = "fight_disease"


def infect(play: Play, who: Subject, wound: Degree) -> list[Line]:
    """Give a wounded victim the disease. Only a worse wound starts it again."""
    course, present = COURSES.get(wound.key), COURSES.get(who.read(Being).disease)
    if course is None or (present and present >= course):
        return []
    play.edit(who, disease=wound.key, disease_days=0, disease_minutes=0)
    return [Line(say("infected", who=who, **course._asdict()), tone="bad", secret=who.secret)]


def incubate(play: Play, who: Subject, minutes: int) -> None:
    """Let a patient's disease run for so many minutes, and ask for a test if a day has passed."""
    sheet = who.read(Being)
    if _course(who):
        _ask_if_due(play, play.edit(who, disease_minutes=sheet.disease_minutes + minutes))
    elif sheet.disease == "none" and (sheet.disease_days or sheet.disease_minutes):
        play.edit(who, disease_days=0, disease_minutes=0)


def _course(who: Subject) -> DiseaseCourse | None:
    """Return a patient's disease, while they live and it has days left."""
    sheet = who.read(Being)
    course = None if "dead" in sheet.statuses() else COURSES.get(sheet.disease)
    return course if course and sheet.disease_days < course.days else None


def _ask_if_due(play: Play, who: Subject) -> None:
    """Ask for the day's test if it is due.

    Days are asked singly, since a cure makes the later tests needless.
    """
    sheet, course = who.read(Being), _course(who)
    if course and sheet.disease_minutes >= DAY and not play.awaits(_PROMPT, who):
        play.ask(_PROMPT, who, say("disease.day", day=sheet.disease_days + 1, **course._asdict()))


@prompt(_PROMPT)
def fight_disease(act: Act) -> Plan:
    who, sheet, course = act.subject, act.subject.read(Being), _course(act.subject)
    if course is None or sheet.disease_minutes < DAY:
        return Plan()
    test = plan_test(act, bare_score(who, "constitution"))
    needed, day = act.number("cure", who.number(course.margin)).within(0), sheet.disease_days + 1

    def cures(verdict: Verdict) -> bool:
        return verdict.success and verdict.margin >= needed.value

    def resolve(play: Play) -> None:
        result = test.roll(play)
        if cures(result.verdict):
            play.edit(who, disease="none", disease_days=0, disease_minutes=0)
            ending = "disease.cured"
        else:
            play.edit(who, disease_days=day, disease_minutes=sheet.disease_minutes - DAY)
            ending = "disease.lingers" if day < course.days else "disease.ran_out"
        outcome = Line(say(ending, day=day, days=course.days), [needed], "heading")
        lines = secret_lines([*result.lines(modifier=False), outcome], who.secret)
        play.tell(say("fights_disease", who=who), *lines)
        _ask_if_due(play, play.fresh(who))

    return Plan(resolve, test.chance_that(cures))
