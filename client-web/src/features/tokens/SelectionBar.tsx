/** The toolbar of the selected tokens: their bars, their actions and the buttons that edit them. */

import { Crosshair, Ellipsis, Zap } from "lucide";
import { formatNumber, t } from "../../i18n";
import { barLabel } from "../../i18n/ruleSystemText";
import type { BarView } from "../../net/protocol";
import { command } from "../../net/server";
import { manifest } from "../../state/ruleSystem";
import { actingTokens, movableSelection, selectedTokens } from "../../state/selection";
import { Button } from "../../ui/Button";
import { UnsavedNotice, useFieldDraft } from "../../ui/fieldDrafts";
import { MenuButton, menuItemButton } from "../../ui/Menu";
import { attempt, toast } from "../../ui/toasts";
import { aiming, startAiming, stopAiming } from "../ruleForms/actionInProgress";
import { selectionOffers } from "../ruleForms/targetMenu";
import { selectionActions } from "./contextMenu";

/** A field that sets a bar's value, or changes it when given +3 or -3. */
function BarValue({ token, bar, index }: { token: string; bar: BarView; index: number }) {
  const shown = formatNumber(bar.value, false);
  const save = (text: string) =>
    text.trim() && attempt(command("bar.adjust", { token, index, text }));
  const draft = useFieldDraft({ id: `${token}.bar.${index}`, saved: shown, save, signed: true });
  function enter(input: HTMLInputElement): void {
    void draft.confirm();
    input.blur();
  }
  return (
    <>
      <label class="bar-value" style={{ "--seat": bar.colour }} data-hint={t("bar.hint")}>
        <span>{barLabel(bar)}</span>
        <input
          type="text"
          autocomplete="off"
          enterKeyHint="done"
          value={draft.typed?.text ?? shown}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => draft.type(event.currentTarget.value)}
          onChange={(event) => enter(event.currentTarget)}
          onKeyDown={(event) => {
            if (event.key === "Enter") enter(event.currentTarget);
            if (event.key === "Escape") draft.discard();
          }}
          onBlur={draft.leave}
        />
      </label>
      <UnsavedNotice draft={draft} />
    </>
  );
}

async function untargetedOffers() {
  const offers = (await selectionOffers()).toSorted((a, b) => Number(!!a.why) - Number(!!b.why));
  if (!offers.length) toast(t("action.none"));
  return offers;
}

export function SelectionBar() {
  const [first, second] = selectedTokens.value;
  if (!first) return null;
  const [main, ...others] = selectionActions();
  return (
    <div class="selection floating" role="toolbar" aria-label={t("selection")}>
      <strong>
        {second ? t("token.count", { count: selectedTokens.value.length }) : first.name}
      </strong>
      {!second &&
        movableSelection.value.includes(first) &&
        first.bars.map(
          (bar, index) =>
            bar.arcs.length === 0 &&
            (bar.max > 0 || bar.value !== 0 || !first.actor) && (
              <BarValue key={first.id + index} token={first.id} bar={bar} index={index} />
            ),
        )}
      <div>
        {actingTokens.value.length > 0 && (
          <MenuButton icon={Zap} label={t("action.menu")} actions={untargetedOffers} />
        )}
        {actingTokens.value.length > 0 && manifest.value?.actions.some(({ target }) => target) && (
          <Button
            icon={Crosshair}
            label={t("action.aim")}
            pressed={aiming.value}
            onClick={aiming.value ? stopAiming : startAiming}
          />
        )}
        {main && menuItemButton(main)}
        <span class="inline-buttons">{others.map((item) => menuItemButton(item, item.icon))}</span>
        {others.length > 0 && (
          <span class="folded">
            <MenuButton icon={Ellipsis} label={t("selection.more")} actions={others} />
          </span>
        )}
      </div>
    </div>
  );
}
