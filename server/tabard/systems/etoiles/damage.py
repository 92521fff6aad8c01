"""Taking damage (dégâts): from a blow that has hit to the life points (PV) that it costs."""

from dataclasses import dataclass

from tabard.rules import Die, Line, Number, Play, Subject, figure, say
from tabard.systems.etoiles.characters import Character
from tabard.systems.etoiles.hit_locations import LocationRoll, Zone
from tabard.systems.etoiles.resolution import PlannedTest


@dataclass(frozen=True, slots=True)
class Impact:
    """Damage about to land on a victim, with their armour and their test to resist it."""

    victim: Subject
    damage: Die
    armour: Number | None = None
    resistance: PlannedTest | None = None
    """The test that cancels a location's extra damage."""
    lethal: bool = True

    def inflict(
        self, play: Play, location: LocationRoll | None = None, *, critical: bool = False
    ) -> tuple[list[Line], Zone | None]:
        figures, lines, zone = [self.damage.roll(play)], [], None
        if location:
            zone, face = location.roll(play)
            lines.append(Line(say("wound.zone", zone=say(f"zone.{zone.key}")), [face]))
            if zone.bonus and not self._resists(play, lines):
                figures.append(figure("extra_damage", zone.bonus, signed=True))
        loss = sum(term.value for term in figures)
        if self.armour:
            loss -= self.armour.value
            figures.append(self.armour)
        return [*lines, *self._lose_pv(play, max(loss, 0), figures, critical=critical)], zone

    def _resists(self, play: Play, lines: list[Line]) -> bool:
        if self.resistance is None:
            return False
        result = self.resistance.roll(play)
        lines += result.lines()
        if result.succeeds:
            lines.append(Line(say("wound.resisted", who=self.victim)))
        return result.succeeds

    def _lose_pv(
        self, play: Play, loss: int, figures: list[Number], *, critical: bool
    ) -> list[Line]:
        victim = play.fresh(self.victim)
        sheet = victim.read(Character)
        lines = [Line(say("wound.loss", who=victim, loss=victim.gauge(loss)), figures, "bad")]
        left = max(sheet.pv - loss, 0)
        victim = play.edit(victim, pv=left, subdued=not left and not self.lethal)
        if critical and left and sheet.minor and not sheet.is_pc:
            victim = play.edit(victim, status="out")
        if plight := victim.read(Character).out_condition:
            lines.append(Line(say(f"plight.{plight}", who=victim), tone="bad"))
        elif critical and sheet.is_caster:
            play.add_condition(victim, "disrupted", 1)
            lines.append(Line(say("wound.disrupted", who=victim), tone="bad"))
        return lines
