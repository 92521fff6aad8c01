/** Lists an encounter's combatants, in turn order or side by side. */

import { Ellipsis, EyeOff } from "lucide";
import { compareNames, formatNumber, joinDetails, t } from "../../i18n";
import { sayCapitalised } from "../../i18n/ruleSystemText";
import { centreOn } from "../../map/camera";
import type { CombatantView, EncounterView } from "../../net/protocol";
import { combatantsOf } from "../../state/encounters";
import { hoverToken, selectedIds, selectTokens } from "../../state/selection";
import { isGm, isPlaying, isPlayingAsGm, me } from "../../state/session";
import { teamOfSeat } from "../../state/teams";
import { view } from "../../state/view";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { MenuButton } from "../../ui/Menu";
import { selectionAfterClick } from "../../ui/multiSelect";
import { aimFromList } from "../ruleForms/targetMenu";
import { describeBar, describeCondition } from "../tokens/conditions";
import { combatantActions } from "./CombatantMenu";
import { hasTurnOrder } from "./currentEncounter";
import { SideGauge } from "./ScoreGauges";

function Row({ combatant, encounter }: { combatant: CombatantView; encounter: EncounterView }) {
  const token = view.tokens.value[combatant.token];
  if (!token) return null;
  const [bar] = token.bars.filter(({ arcs }) => !arcs.length);
  const details = [
    combatant.group,
    combatant.note && sayCapitalised(combatant.note),
    ...token.conditions.map((name) => describeCondition(token, name)),
    combatant.out && !token.conditions.length && t("combatant.isOut"),
  ];
  const pick = (event: MouseEvent) => {
    if (aimFromList(event, token)) return;
    const adding = event.shiftKey || event.ctrlKey || event.metaKey;
    selectTokens(selectionAfterClick(selectedIds.value, token.id, adding));
    if (event.detail !== 1) centreOn(token);
  };
  return (
    <li class={`${combatant.out ? "out" : ""} ${combatant.current ? "current" : ""}`}>
      <button
        type="button"
        class="entry"
        aria-current={selectedIds.value.has(token.id)}
        onClick={pick}
        onPointerEnter={() => hoverToken(token.id)}
        onPointerLeave={() => hoverToken(undefined)}
      >
        <Avatar name={token.name} colour={token.colour} picture={token.picture} />
        <span class="about">
          <strong>
            {combatant.current && <span class="sr-only">{t("combatant.current")} </span>}
            {token.name}
          </strong>
          <small>{joinDetails([...new Set(details)])}</small>
        </span>
        {(combatant.hidden || token.hidden) && <Icon icon={EyeOff} />}
        {bar && (
          <span
            class="health"
            title={describeBar(bar)}
            style={{ "--seat": bar.colour, "--share": bar.max && Math.max(bar.value, 0) / bar.max }}
          >
            {formatNumber(bar.value)}
            <i />
          </span>
        )}
        {combatant.initiative !== null && (
          <b class="initiative" title={t("field.initiative")}>
            {formatNumber(combatant.initiative)}
          </b>
        )}
      </button>
      {isPlayingAsGm.value && !encounter.ended && (
        <MenuButton
          icon={Ellipsis}
          label={t("combatant.menu", { name: token.name })}
          actions={combatantActions(combatant, encounter)}
        />
      )}
    </li>
  );
}

const nameOf = ({ token }: CombatantView) => view.tokens.value[token]?.name ?? "";
const byStandingThenName = (a: CombatantView, b: CombatantView) =>
  Number(a.out) - Number(b.out) || compareNames(nameOf(a), nameOf(b));
const isOwn = (team: string) => team === (isGm.value ? "foes" : teamOfSeat(me.value?.seat ?? ""));

export function CombatantList({ encounter }: { encounter: EncounterView }) {
  const all = combatantsOf(encounter.id);
  const list = (members: CombatantView[]) => (
    <ul class="entries roster">
      {members.map((combatant) => (
        <Row key={combatant.id} combatant={combatant} encounter={encounter} />
      ))}
    </ul>
  );
  const bySide = !hasTurnOrder(encounter);
  const isOnASide = (combatant: CombatantView) =>
    bySide && encounter.sides.some(({ team }) => team === combatant.team);
  return (
    <>
      {encounter.sides
        .toSorted((a, b) => Number(isOwn(b.team)) - Number(isOwn(a.team)))
        .map((side) => {
          const members = all
            .filter((combatant) => isOnASide(combatant) && combatant.team === side.team)
            .sort(byStandingThenName);
          const mine = members.filter(
            (combatant) => combatant.mine && !combatant.out && isPlaying.value,
          );
          return (
            <div key={side.team} class="army">
              <SideGauge side={side} />
              <div class="army-notes">
                <small>{joinDetails(side.notes.map(sayCapitalised))}</small>
                {mine.length > 1 && !encounter.ended && (
                  <Button look="quiet" onClick={() => selectTokens(mine.map(({ token }) => token))}>
                    {t("combatant.selectAll", { count: mine.length })}
                  </Button>
                )}
              </div>
              {list(members)}
            </div>
          );
        })}
      {list(
        bySide ? all.filter((combatant) => !isOnASide(combatant)).sort(byStandingThenName) : all,
      )}
    </>
  );
}
