/** The scoreboard of a broadcast: each side's score and combatants, and the encounter's phase. */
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
import { describeAwaited, describeRound } from "../combat/statusText";

const MAX_AVATARS = 12;

/** Counts who is still standing on each side. It replaces a score that is absent or secret. */
function headcounts(combatants: CombatantView[]): SideView[] {
  return teams.value.flatMap(({ id }) => {
    const members = combatants.filter(({ team }) => team === id);
    const value = members.filter(({ out }) => !out).length;
    return members.length ? { team: id, value, max: members.length, notes: [] } : [];
  });
}

function CombatantAvatar({ combatant }: { combatant: CombatantView }) {
  const token = view.tokens.value[combatant.token];
  if (!token) return null;
  const colour = teamById(combatant.team)?.colour ?? token.colour;
  return (
    <span class={combatant.out ? "out" : combatant.current ? "current" : ""}>
      <Avatar name={token.name} colour={colour} picture={token.picture} />
    </span>
  );
}

function SidePanel({ side, combatants }: { side: SideView; combatants: CombatantView[] }) {
  const members = combatants.filter(({ team }) => team === side.team);
  return (
    <div class="scoreboard-team">
      <SideGauge side={side} />
      <div class="team-portraits">
        {members.length <= MAX_AVATARS &&
          members.map((member) => <CombatantAvatar key={member.id} combatant={member} />)}
      </div>
    </div>
  );
}

export function Scoreboard({ encounter }: { encounter: EncounterView }) {
  const combatants = combatantsOf(encounter.id);
  const scores = sidesOf(encounter);
  const known = scores.length > 0 && scores.every(({ value }) => value !== null);
  const sides = known ? scores : headcounts(combatants);
  const panels = sides.map((side) => (
    <SidePanel key={side.team} side={side} combatants={combatants} />
  ));
  const half = Math.ceil(panels.length / 2);
  return (
    <section class="scoreboard label-box" aria-label={t("broadcast.score")}>
      {panels.slice(0, half)}
      <div class="turn-status">
        <h2>{describeRound(encounter)}</h2>
        {encounter.outcome ? (
          <p class="verdict">{sayCapitalised(encounter.outcome)}</p>
        ) : (
          <>
            <PhaseStepper encounter={encounter} />
            <p>{describeAwaited(encounter)}</p>
          </>
        )}
        <Meters encounter={encounter} />
      </div>
      {panels.slice(half)}
    </section>
  );
}
