"""A small rule system that uses every part of the interface."""

from typing import Literal

from tabard.rules import (
    Act,
    Board,
    Chart,
    Fight,
    Form,
    Gauge,
    Item,
    Line,
    Mark,
    Model,
    Number,
    Phase,
    Plan,
    Sheet,
    Side,
    System,
    action,
    chance,
    forms,
    group,
    prompt,
    say,
    total,
)


class Blade(Item):
    """A weapon, with its formula of damage."""

    key = "blade"

    damage: str = forms.formula("1d4")


class Duellist(Sheet):
    """The system's only sheet, which has a gauge, a derived value and a field for GMs."""

    key = "duellist"
    for_players = True
    item_kinds = (Blade,)
    layout = (group("main", "skill", "guard", "life", "most", "fame", "second", items=Blade),)

    skill: int = forms.integer(3, 1, 6)
    guard: int = forms.integer(0, 0, 3)
    life: int = forms.integer(0, -99, 99)
    fame: int = forms.integer(gm_only=True)
    second: str | None = forms.actor("duellist")

    @property
    def most(self):
        return 2 * self.skill

    def gauges(self):
        return [Gauge("life", self.most)]

    def statuses(self):
        return ["dead"] if self.is_out else []

    @property
    def is_out(self):
        return self.life <= 0


class Blow(Model):
    """The memo that carries a hit's damage to its target's prompt."""

    damage: Number


@action(
    "strike",
    sheets=(Duellist,),
    item=Blade,
    target="token",
    targets=(Duellist,),
    encounter="duel",
    phases=("blows",),
    on_turn=True,
    outside=True,
)
def strike(act: Act):
    me, foe = act.subject, act.target
    skill = act.number("skill", me.number(me.read(Duellist).skill))
    guard = act.number("guard", foe.number(foe.read(Duellist).guard))
    die, damage = act.die("die", "1d6"), act.die("damage", act.item(Blade).damage, of=me)

    def resolve(play):
        rolled = die.roll(play)
        margin = skill - guard - rolled
        line = Line(say("margin", margin=margin), [rolled, skill, guard])
        play.tell(say("strikes", who=me, foe=foe), line, marks=[Mark("shot", me, foe)])
        if margin.value >= 0:
            blow = Blow(damage=damage.roll(play))
            play.ask("react", foe, say("strikes", who=me, foe=foe), memo=blow, encounter=act.within)

    return Plan(resolve, chance(1, 6, lambda face: face <= skill.value - guard.value))


class Reaction(Form):
    """The form on which the target of a hit answers."""

    how: Literal["endure", "duck"] = forms.choice("endure")


@prompt("react")
def react(act: Act, form: Reaction, memo: Blow):
    coin = act.die("die", "1d2") if form.how == "duck" else None

    def resolve(play):
        if coin is None or coin.roll(play).value == 1:
            life = act.subject.read(Duellist).life - memo.damage.value
            play.edit(act.subject, life=life)
            title = say("hurt", who=act.subject, life=act.subject.gauge(life))
            play.tell(title, Line("", [memo.damage]))

    return Plan(resolve)


class Stance(Form):
    """The form that all fighters fill in together at the start of a round."""

    boast: str = forms.line()
    steps: int = forms.slider(0, 0, 9)
    rival: str | None = forms.token()


@prompt("stance")
def stance(act: Act, form: Stance):
    return Plan(lambda play: play.tell(say("boasts", who=act.subject, boast=form.boast)))


class Terms(Form):
    """The form that sets up a duel."""

    stake: str = forms.line()


def _ask_stances(play, duel):
    fighters = [fighter for fighter in play.fighters(duel) if not fighter.is_out]
    for fighter in fighters:
        rivals = {other.token_id: "" for other in fighters if other is not fighter}
        narrow = {"choices": {"rival": rivals}, "bounds": {"steps": (0, 2)}}
        narrow["default"] = Stance(rival=[None, *rivals][-1])
        play.ask("stance", fighter, say("field.life"), encounter=duel, together=duel.id, **narrow)


def _by_skill(act):
    ranks = [(subject, subject.read(Duellist).skill) for subject in act.subjects]
    return Plan(lambda play: play.rank(ranks))


def _watch(play, duel):
    standing = [fighter for fighter in play.fighters(duel) if not fighter.is_out]
    if len(standing) < 2:
        play.finish(duel, say("wins", who=standing))


def _board(world, duel):
    fighters = world.fighters(duel)
    life = {
        team: total((f.token_id, f.gauge(f.sheet.life)) for f in fighters if f.team == team)
        for team in sorted({fighter.team for fighter in fighters})
    }
    return Board(
        sides=[Side(team, value) for team, value in life.items()],
        marks=[Mark("ring", fighter, radius=1) for fighter in fighters],
        chart=Chart(say("field.life"), {team: [value] for team, value in life.items()}),
    )


_PHASES = (
    Phase("stances", enter=_ask_stances, waits=False, moves=False),
    Phase("blows", turns=True),
)
_WORDS = {
    "margin": "Margin {margin}",
    "strikes": "{who} strikes {foe}",
    "hurt": "{who} has {life} left",
    "boasts": "{who}: {boast}",
    "wins": "{who} wins",
    "field.life": "Life",
} | {
    key: key.rpartition(".")[2]
    for key in (
        *("figure.skill", "figure.guard", "figure.die", "figure.damage", "action.strike"),
        *("prompt.react", "prompt.stance", "how.endure", "how.duck"),
    )
}

DUELLING = System(
    version=1,
    words={key: (text, text) for key, text in _WORDS.items()},
    sheets=(Duellist,),
    actions=(strike,),
    prompts=(react, stance),
    encounters=(
        Fight(
            "duel",
            _PHASES,
            sheets=(Duellist,),
            initiative=_by_skill,
            watch=_watch,
            seals=True,
            setup=Terms,
            board=_board,
        ),
    ),
)
