import { Eye, MousePointer2 } from "lucide";
import { t } from "../../i18n";
import { buttons, Finish, Hint, useTidying } from "../../map/toolbarParts";
import { command } from "../../net/server";
import { scene } from "../../state/currentScene";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/toasts";
import { chain, choose, chosen, drawing, finish, takeKind, wallActions } from "./editing";
import { KIND_NAMES, KINDS, type Kind, kindOf } from "./kindsAndHitTests";

/** Walls hide nothing until the scene has vision, which is easy to forget. */
function VisionReminder() {
  const { id, vision } = scene.value ?? {};
  if (!id || vision) return null;
  return (
    <Hint text={t("sight.off")}>
      <Button icon={Eye} onClick={() => attempt(command("scene.update", { id, vision: true }))}>
        {t("sight.turnOn")}
      </Button>
    </Hint>
  );
}

function KindButton({ name, pressed }: { name: Kind; pressed: boolean }) {
  const { icon, colour, dashes } = KINDS[name];
  return (
    <button
      type="button"
      class="button quiet wall-kind"
      aria-pressed={pressed}
      title={t(`wall.${name}.about`)}
      onClick={() => takeKind(name)}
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
  useTidying(() => [finish(), choose([])]);
  const [kind, count] = [drawing.value, chosen.value.length];
  const marked = new Set(kind ? [kind] : chosen.value.map(kindOf));
  const hint = kind
    ? `${t(`wall.${kind}.about`)} ${t("wall.hint.draw")}`
    : t(count ? "wall.hint.selected" : "wall.hint.select", { count });
  return (
    <div class="sight-bar">
      <div>
        <Button
          icon={MousePointer2}
          label={t("wall.select")}
          pressed={!kind}
          onClick={() => takeKind(null)}
        />
        {KIND_NAMES.map((name) => (
          <KindButton key={name} name={name} pressed={marked.size === 1 && marked.has(name)} />
        ))}
      </div>
      <Hint text={hint}>
        {chain.value.length > 0 && <Finish run={finish} />}
        {buttons(wallActions())}
      </Hint>
      <VisionReminder />
    </div>
  );
}
