/** The buttons that bring tokens into an encounter, whether new or under way. */

import { UserPlus } from "lucide";
import { byName, t } from "../../i18n";
import { w } from "../../i18n/ruleSystemText";
import type { EncounterKind, EncounterView, TokenView } from "../../net/protocol";
import { command } from "../../net/server";
import { scene, tokens } from "../../state/currentScene";
import { combatantsOf, encounters, sideOf } from "../../state/encounters";
import { manifest } from "../../state/ruleSystem";
import { movableSelection, selectTokens } from "../../state/selection";
import { view } from "../../state/view";
import { Button } from "../../ui/Button";
import { GLYPHS } from "../../ui/ruleSystemIcons";
import { attempt } from "../../ui/toasts";
import { chooseEncounter, takesTurns } from "./currentEncounter";

const sideOfToken = (token: TokenView) => sideOf(view.actors.value[token.actor ?? ""] ?? token);

const hasSuitableSheet = (kind: EncounterKind, { actor }: TokenView) =>
  !kind.sheets.length || kind.sheets.includes(view.actors.value[actor ?? ""]?.kind ?? "");

/** Chooses the selection, or else the whole scene. One army alone is just the last one placed. */
function tokenPool(kind: EncounterKind) {
  const apart = takesTurns(kind)
    ? movableSelection.value
    : [...new Set(movableSelection.value.map(sideOfToken))];
  const usable = movableSelection.value.some((token) => hasSuitableSheet(kind, token));
  return usable && apart.length > 1 ? movableSelection : tokens;
}

/** Lists, by name, the tokens to propose for an encounter. The server checks each that is sent. */
function candidates(kind: EncounterKind, among = tokenPool(kind)) {
  const busy = encounters.value
    .filter((encounter) => encounter.kind === kind.key && !encounter.ended)
    .flatMap((encounter) => combatantsOf(encounter.id).map(({ token }) => token));
  return among.value
    .filter((token) => hasSuitableSheet(kind, token))
    .sort(byName)
    .map(({ id }) => id)
    .filter((id) => !busy.includes(id));
}

export function StartEncounterButtons() {
  const on = scene.value;
  if (!on) return null;
  async function start(kind: EncounterKind, scene: string): Promise<void> {
    const made = await attempt(
      command("encounter.create", { scene, kind: kind.key, tokens: candidates(kind) }),
    );
    if (!made) return;
    chooseEncounter(null);
    // Deselect, or the troops that were placed last would take the first order.
    if (!takesTurns(kind)) selectTokens([]);
  }
  return (
    <div class="buttons">
      {manifest.value?.encounters.map((kind) => {
        const count = candidates(kind).length;
        if (!count && encounters.value.length) return null;
        return (
          <Button
            once
            key={kind.key}
            icon={GLYPHS[kind.glyph]}
            disabled={!count}
            onClick={() => start(kind, on.id)}
          >
            {t("encounter.new", { kind: w(`encounter.${kind.key}`), count })}
          </Button>
        );
      })}
    </div>
  );
}

export function JoinEncounterButton({
  shown: { id, round },
  kind,
}: {
  shown: EncounterView;
  kind: EncounterKind;
}) {
  const chosen = candidates(kind, movableSelection);
  const joining = chosen.length || round ? chosen : candidates(kind, tokens);
  if (!joining.length) return null;
  return (
    <Button
      once
      icon={UserPlus}
      onClick={() => attempt(command("encounter.join", { id, tokens: joining }))}
    >
      {t(chosen.length ? "encounter.join" : "encounter.joinAll", { count: joining.length })}
    </Button>
  );
}
