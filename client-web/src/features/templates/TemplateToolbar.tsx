/** The toolbar of the chosen template: its size, its buttons and the tokens that it covers. */

import { Eye, EyeOff, RotateCcw, RotateCw, SquareMousePointer, Swords, Trash2, X } from "lucide";
import { useEffect } from "preact/hooks";
import { formatNumber, parseNumber, t } from "../../i18n";
import type { SceneView, TemplateView, TokenView } from "../../net/protocol";
import { scene } from "../../state/currentScene";
import { manifest } from "../../state/ruleSystem";
import { actingTokens, canSelect, hoverToken, selectTokens } from "../../state/selection";
import { isPlayingAsGm } from "../../state/session";
import { Button } from "../../ui/Button";
import { MenuButton, pointUnder } from "../../ui/Menu";
import { toast } from "../../ui/toasts";
import { openTargetMenu } from "../ruleForms/targetMenu";
import {
  canChange,
  change,
  chooseTemplate,
  chosen,
  covered,
  followChosen,
  MAX_LENGTH,
  MIN_LENGTH,
  remove,
  sizeOf,
  turn,
} from "./editing";
import { currentTarget, multiTargetActions, stopMultiTargetAction } from "./multiTargetActions";

/** How far one click or key press turns a template. */
export const TURN_DEGREES = 15;
const MAX_NAMES_LISTED = 12;
const SIZE_FIELDS = {
  circle: ["length"],
  cone: ["length", "spread"],
  line: ["length", "width"],
  rectangle: ["length", "width"],
} as const;

function SizeField(props: {
  template: TemplateView;
  field: "length" | "width" | "spread";
  on: SceneView;
}) {
  const { template, field, on } = props;
  const [scale, least, most] =
    field === "spread" ? [1, 1, 360] : [on.distance, MIN_LENGTH, MAX_LENGTH];
  const shown = formatNumber(Number((template[field] * scale).toPrecision(4)), false);
  const label = t(`template.${template.shape === "circle" ? "radius" : field}`);
  function enter(input: HTMLInputElement): void {
    const value = parseNumber(input.value) / scale;
    input.value = shown;
    if (value >= least && value <= most) void change(template, { [field]: value });
    else toast(t("template.bounds", { label, least: least * scale, most: most * scale }), "error");
  }
  return (
    <label class="bar-value">
      <span>{label}</span>
      <input
        key={template.id}
        type="text"
        inputMode="decimal"
        autocomplete="off"
        ref={(input) => {
          if (input && input.dataset.shown !== shown) input.value = input.dataset.shown = shown;
        }}
        onFocus={(event) => event.currentTarget.select()}
        onChange={(event) => enter(event.currentTarget)}
      />
      <span aria-hidden="true">
        {field === "spread" ? "°" : t(`unit.${on.unit}.short`, { value: "" })}
      </span>
    </label>
  );
}

/** Handles a click on a token's name: targets it if someone is selected to act, or selects it. */
async function pickToken(event: MouseEvent, token: TokenView): Promise<void> {
  if (await openTargetMenu(pointUnder(event), token)) return;
  if (canSelect(token)) selectTokens([token.id]);
  else toast(t(actingTokens.value.length ? "action.none" : "multiTarget.nobody"));
}

function CoveredTokens({ template }: { template: TemplateView }) {
  const all = covered.value;
  if (!all) return <p>…</p>;
  if (!all.length) return <p>{t("template.empty")}</p>;
  const own = all.filter(canSelect).map(({ id }) => id);
  const hasTargetedActions = manifest.value?.actions.some(({ target }) => target === "token");
  return (
    <div>
      <p>{t("template.covers", { count: all.length })}</p>
      <ul class="chips">
        {all.slice(0, MAX_NAMES_LISTED).map((token) => (
          <li key={token.id}>
            <button
              type="button"
              onClick={(event) => pickToken(event, token)}
              onPointerEnter={() => hoverToken(token.id)}
              onPointerLeave={() => hoverToken(undefined)}
            >
              {token.name}
            </button>
          </li>
        ))}
        {all.length > MAX_NAMES_LISTED && <li>+{all.length - MAX_NAMES_LISTED}</li>}
      </ul>
      {hasTargetedActions && (
        <MenuButton
          icon={Swords}
          label={t("multiTarget.menu")}
          actions={() => multiTargetActions(template)}
        />
      )}
      {own.length > 0 && (
        <Button
          icon={SquareMousePointer}
          label={t("template.select")}
          onClick={() => selectTokens(own)}
        />
      )}
    </div>
  );
}

function EditControls({ template, on }: { template: TemplateView; on: SceneView }) {
  const { shape, hidden } = template;
  return (
    <>
      {SIZE_FIELDS[shape].map((field) => (
        <SizeField key={field} {...{ template, field, on }} />
      ))}
      <span>
        {shape !== "circle" && (
          <>
            <Button
              icon={RotateCcw}
              label={t("template.turnLeft")}
              onClick={() => turn(template, -TURN_DEGREES)}
            />
            <Button
              icon={RotateCw}
              label={t("template.turnRight")}
              onClick={() => turn(template, TURN_DEGREES)}
            />
          </>
        )}
        {isPlayingAsGm.value && (
          <Button
            icon={hidden ? Eye : EyeOff}
            label={t(hidden ? "template.reveal" : "template.hide")}
            onClick={() => change(template, { hidden: !hidden })}
          />
        )}
        <Button icon={Trash2} label={t("template.delete")} onClick={() => remove(template)} />
      </span>
    </>
  );
}

export function TemplateToolbar() {
  useEffect(followChosen, []);
  const [template, on] = [chosen.value, scene.value];
  if (currentTarget.value) {
    return (
      <div class="floating template-targets">
        <p role="status">{t("multiTarget.progress", currentTarget.value)}</p>
        <Button onClick={stopMultiTargetAction}>{t("multiTarget.stop")}</Button>
      </div>
    );
  }
  if (!template || !on) return null;
  return (
    <section
      class="floating template-bar"
      aria-label={t("template.chosen")}
      style={{ "--seat": template.colour }}
    >
      <div>
        <strong>{t(`shape.${template.shape}`)}</strong>
        {canChange(template) ? <EditControls template={template} on={on} /> : sizeOf(template, on)}
        <Button icon={X} label={t("template.leave")} onClick={() => chooseTemplate(null)} />
      </div>
      <CoveredTokens template={template} />
    </section>
  );
}
