/** An encounter's combatants: in turn order, or army by army. */

import { Ellipsis, EyeOff } from "lucide";
import { compareNames, formatNumber, t } from "../../i18n";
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
import { aimFromList } from "../ruleForms/targetMenu";
import { describeBar, describeCondition } from "../tokens/conditions";
import { actionsFor } from "./CombatantMenu";
import { isRanked } from "./currentEncounter";
import { SideGauge } from "./ScoreGauges";

function Row({ one, encounter }: { one: CombatantView; encounter: EncounterView }) {
  const token = view.tokens.value[one.token];
  if (!token) return null;
  const [bar] = token.bars.filter(({ arcs }) => !arcs.length);
  const details = [
    one.group,
    one.note && sayCapitalised(one.note),
    ...token.conditions.map((name) => describeCondition(token, name)),
    one.out && !token.conditions.length && t("combatant.isOut"),
  ];
  function pick(event: MouseEvent): void {
    if (token && aimFromList(event, token)) return;
    const others = event.shiftKey || event.ctrlKey || event.metaKey ? [...selectedIds.value] : [];
    selectTokens(
      others.includes(one.token) ? others.filter((id) => id !== one.token) : [...others, one.token],
    );
    if (token && event.detail !== 1) centreOn(token);
  }
  return (
    <li class={`${one.out ? "out" : ""} ${one.current ? "current" : ""}`}>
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
            {one.current && <span class="sr-only">{t("combatant.current")} </span>}
            {token.name}
          </strong>
          <small>{[...new Set(details)].filter(Boolean).join(" · ")}</small>
        </span>
        {(one.hidden || token.hidden) && <Icon icon={EyeOff} />}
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
        {one.initiative !== null && (
          <b class="initiative" title={t("field.initiative")}>
            {formatNumber(one.initiative)}
          </b>
        )}
      </button>
      {isPlayingAsGm.value && !encounter.ended && (
        <MenuButton
          icon={Ellipsis}
          label={t("combatant.menu", { name: token.name })}
          actions={actionsFor(one, encounter)}
        />
      )}
    </li>
  );
}

const nameOf = ({ token }: CombatantView) => view.tokens.value[token]?.name ?? "";
const byName = (a: CombatantView, b: CombatantView) =>
  Number(a.out) - Number(b.out) || compareNames(nameOf(a), nameOf(b));
const isOwn = (team: string) => team === (isGm.value ? "foes" : teamOfSeat(me.value?.seat ?? ""));

export function CombatantList({ encounter }: { encounter: EncounterView }) {
  const all = combatantsOf(encounter.id);
  const list = (members: CombatantView[]) => (
    <ul class="entries roster">
      {members.map((one) => (
        <Row key={one.id} one={one} encounter={encounter} />
      ))}
    </ul>
  );
  const bySide = !isRanked(encounter);
  const sided = (one: CombatantView) =>
    bySide && encounter.sides.some(({ team }) => team === one.team);
  return (
    <>
      {encounter.sides
        .toSorted((a, b) => Number(isOwn(b.team)) - Number(isOwn(a.team)))
        .map((side) => {
          const members = all.filter((one) => sided(one) && one.team === side.team).sort(byName);
          const mine = members.filter((one) => one.mine && !one.out && isPlaying.value);
          return (
            <div key={side.team} class="army">
              <SideGauge side={side} />
              <div class="army-notes">
                <small>{side.notes.map(sayCapitalised).join(" · ")}</small>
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
      {list(bySide ? all.filter((one) => !sided(one)).sort(byName) : all)}
    </>
  );
}
