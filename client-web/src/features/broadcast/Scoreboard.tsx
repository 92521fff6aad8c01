import { t } from "../../i18n";
import { sayCapitalised } from "../../i18n/ruleSystemText";
import type { CombatantView, EncounterView, SideView } from "../../net/protocol";
import { combatantsOf } from "../../state/encounters";
import { teamById, teams } from "../../state/teams";
import { view } from "../../state/view";
import { Avatar } from "../../ui/Avatar";
import { sidesOf } from "../combat/currentEncounter";
import { PhaseStepper } from "../combat/PhaseStepper";
import { Meters, SideGauge } from "../combat/ScoreGauges";
import { awaited, moment } from "../combat/statusText";

const MOST_FACES = 12;

/** With no score, or one that the viewers may not know, it goes by who is still standing. */
function headcounts(fighters: CombatantView[]): SideView[] {
  return teams.value.flatMap(({ id }) => {
    const theirs = fighters.filter(({ team }) => team === id);
    const value = theirs.filter(({ out }) => !out).length;
    return theirs.length ? { team: id, value, max: theirs.length, notes: [] } : [];
  });
}

function Face({ fighter }: { fighter: CombatantView }) {
  const token = view.tokens.value[fighter.token];
  if (!token) return null;
  const colour = teamById(fighter.team)?.colour ?? token.colour;
  return (
    <span class={fighter.out ? "out" : fighter.current ? "current" : ""}>
      <Avatar name={token.name} colour={colour} picture={token.picture} />
    </span>
  );
}

function Camp({ side, fighters }: { side: SideView; fighters: CombatantView[] }) {
  const theirs = fighters.filter(({ team }) => team === side.team);
  return (
    <div class="camp">
      <SideGauge side={side} />
      <div class="faces">
        {theirs.length <= MOST_FACES && theirs.map((one) => <Face key={one.id} fighter={one} />)}
      </div>
    </div>
  );
}

export function Scoreboard({ encounter }: { encounter: EncounterView }) {
  const fighters = combatantsOf(encounter.id);
  const scores = sidesOf(encounter);
  const known = scores.length > 0 && scores.every(({ value }) => value !== null);
  const sides = known ? scores : headcounts(fighters);
  const camps = sides.map((side) => <Camp key={side.team} side={side} fighters={fighters} />);
  const half = Math.ceil(camps.length / 2);
  return (
    <section class="scoreboard plate" aria-label={t("broadcast.score")}>
      {camps.slice(0, half)}
      <div class="tempo">
        <h2>{moment(encounter)}</h2>
        {encounter.outcome ? (
          <p class="verdict">{sayCapitalised(encounter.outcome)}</p>
        ) : (
          <>
            <PhaseStepper encounter={encounter} />
            <p>{awaited(encounter)}</p>
          </>
        )}
        <Meters encounter={encounter} />
      </div>
      {camps.slice(half)}
    </section>
  );
}
