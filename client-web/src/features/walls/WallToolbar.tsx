/** The wall tool's bar of options. */

import { Eye, MousePointer2 } from "lucide";
import { t } from "../../i18n";
import { FinishButton, ToolHint, useToolCleanup } from "../../map/toolbarParts";
import { command } from "../../net/server";
import { scene } from "../../state/currentScene";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { menuItemButton } from "../../ui/Menu";
import { attempt } from "../../ui/toasts";
import {
  applyWallKind,
  chain,
  drawnKind,
  finishChain,
  selectedWalls,
  selectWalls,
  wallActions,
} from "./editing";
import { WALL_KIND_NAMES, WALL_KINDS, type WallKind, wallKindOf } from "./kindsAndHitTests";

/** Reminds the GM that walls hide nothing until the scene has vision. */
function VisionReminder() {
  const { id, vision } = scene.value ?? {};
  if (!id || vision) return null;
  return (
    <ToolHint text={t("sight.off")}>
      <Button icon={Eye} onClick={() => attempt(command("scene.update", { id, vision: true }))}>
        {t("sight.turnOn")}
      </Button>
    </ToolHint>
  );
}

function KindButton({ name, pressed }: { name: WallKind; pressed: boolean }) {
  const { icon, colour, dashes } = WALL_KINDS[name];
  return (
    <button
      type="button"
      class="button quiet wall-kind"
      aria-pressed={pressed}
      title={t(`wall.${name}.about`)}
      onClick={() => applyWallKind(name)}
    >
      <Icon icon={icon} />
      <span>{t(`wall.${name}`)}</span>
      <svg class="sample" aria-hidden="true">
        <line x1="2" y1="2" x2="100%" y2="2" stroke={colour} stroke-dasharray={dashes.join(" ")} />
      </svg>
    </button>
  );
}

export function WallToolbar() {
  useToolCleanup(() => [finishChain(), selectWalls([])]);
  const [kind, count] = [drawnKind.value, selectedWalls.value.length];
  const marked = new Set(kind ? [kind] : selectedWalls.value.map(wallKindOf));
  const hint = kind
    ? `${t(`wall.${kind}.about`)} ${t("wall.hint.draw")}`
    : t(count ? "wall.hint.selected" : "wall.hint.select", { count });
  return (
    <div class="tool-settings">
      <div>
        <Button
          icon={MousePointer2}
          label={t("wall.select")}
          pressed={!kind}
          onClick={() => applyWallKind(null)}
        />
        {WALL_KIND_NAMES.map((name) => (
          <KindButton key={name} name={name} pressed={marked.size === 1 && marked.has(name)} />
        ))}
      </div>
      <ToolHint text={hint}>
        {chain.value.length > 0 && <FinishButton run={finishChain} />}
        {wallActions().map(menuItemButton)}
      </ToolHint>
      <VisionReminder />
    </div>
  );
}
