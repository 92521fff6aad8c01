/** The bars of the wall, light and fog tools. */
import {
  Brush,
  Check,
  Cloud,
  CloudOff,
  Eye,
  EyeOff,
  Footprints,
  Lightbulb,
  LightbulbOff,
  MousePointer2,
  Pencil,
  Pentagon,
  Square,
  Trash2,
  User,
  Users,
} from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { undoable } from "../history/undo";
import { formatDistance, t } from "../i18n";
import type { LightView } from "../net/protocol";
import { scene, sceneId } from "../state/desk";
import { command } from "../state/session";
import { players } from "../state/teams";
import { Button } from "../ui/Button";
import { Choice } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { type Action, MenuButton } from "../ui/Menu";
import { attempt } from "../ui/toasts";
import { chain, choose, chosen, drawing, finish, takeKind, wallActions } from "./building";
import { editLamp } from "./LightFields";
import {
  changeLamp,
  chosenLamp,
  deleteLamp,
  litId,
  placing,
  SOURCE_NAMES,
  SOURCES,
  sourceOf,
  takeSource,
} from "./lamps";
import { darknessTried } from "./lighting";
import { KIND_NAMES, KINDS, type Kind, kindOf } from "./masonry";
import { brushWidth, closePolygon, corners, hiding, implement } from "./painting";
import { DarknessSlider } from "./SightFields";
import { Slider } from "./Slider";

/** Nothing half done outlives the tool or the scene. */
const useTidying = (tidy: () => unknown) => useEffect(() => () => void tidy(), [sceneId.value]);

const buttons = (actions: Action[]) =>
  actions.map(({ icon, label, run }, place) => (
    <Button key={place} icon={icon} label={label} onClick={run} />
  ));

function Hint({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <div class="sight-hint">
      <small>{text}</small>
      {children}
    </div>
  );
}

function Finish({ run }: { run: () => void }) {
  return (
    <Button icon={Check} look="primary" onClick={run}>
      {t("wall.finish")}
    </Button>
  );
}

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

export function WallBar() {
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

export const lampActions = (lamp: LightView): Action[] => [
  { icon: Pencil, label: t("light.edit"), run: () => editLamp(lamp) },
  {
    icon: lamp.hidden ? Lightbulb : LightbulbOff,
    label: t(lamp.hidden ? "light.kindle" : "light.douse"),
    run: () => attempt(changeLamp(lamp.id, { hidden: !lamp.hidden })),
  },
  { icon: Trash2, label: t("delete"), run: () => deleteLamp(lamp.id) },
];

export function LightBar() {
  useTidying(() => (litId.value = darknessTried.value = null));
  const [shown, lamp] = [scene.value, chosenLamp.value];
  if (!shown) return null;
  const { id, darkness, distance, unit } = shown;
  async function darken(darkness: number): Promise<void> {
    await attempt(command("scene.update", { id, darkness }));
    if (darknessTried.value === darkness) darknessTried.value = null;
  }
  const reach = (name: "bright" | "dim") => formatDistance((lamp?.[name] ?? 0) * distance, unit);
  const hint = lamp
    ? t("light.reach", { bright: reach("bright"), dim: reach("dim") })
    : t(darkness ? "light.hint" : "light.hint.day");
  return (
    <div class="sight-bar">
      <div>
        {SOURCE_NAMES.map((name) => (
          <Button
            key={name}
            icon={SOURCES[name].icon}
            look="quiet"
            pressed={name === (lamp ? sourceOf(lamp) : placing.value)}
            onClick={() => takeSource(name)}
          >
            {t(`light.${name}`)}
          </Button>
        ))}
        <DarknessSlider
          value={darknessTried.value ?? darkness}
          onChange={(tried) => (darknessTried.value = tried)}
          onSettle={darken}
        />
      </div>
      <Hint text={hint}>{lamp && buttons(lampActions(lamp))}</Hint>
    </div>
  );
}

const IMPLEMENTS = [
  ["brush", Brush],
  ["rectangle", Square],
  ["polygon", Pentagon],
] as const;

function forgetting(scene: string): Action[] {
  const reset = (seat: string | null) => () =>
    attempt(undoable("fog.reset", { scene, seat }, t("fog.forgotten")));
  return [
    { icon: Users, label: t("fog.reset.all"), run: reset(null) },
    ...players.value.map(({ seat, name }) => ({
      icon: User,
      label: t("fog.reset.one", { name }),
      run: reset(seat),
    })),
  ];
}

export function FogBar() {
  useTidying(() => (corners.value = []));
  const shown = scene.value;
  if (!shown) return null;
  const fill = (hide: boolean) => () =>
    attempt(
      undoable("fog.fill", { scene: shown.id, hide }, t(hide ? "fog.covered" : "fog.cleared")),
    );
  return (
    <div class="sight-bar">
      <div>
        <Choice
          bare
          label={t("fog.effect")}
          value={hiding.value}
          onChange={(hide) => (hiding.value = hide)}
          options={[
            { value: true, label: t("fog.hide"), icon: EyeOff },
            { value: false, label: t("fog.reveal"), icon: Eye },
          ]}
        />
        {IMPLEMENTS.map(([name, icon]) => (
          <Button
            key={name}
            icon={icon}
            label={t(`fog.${name}`)}
            pressed={implement.value === name}
            onClick={() => ([implement.value, corners.value] = [name, []])}
          />
        ))}
        {implement.value === "brush" && (
          <Slider
            label={t("fog.size")}
            value={brushWidth.value}
            text={formatDistance(brushWidth.value * shown.distance, shown.unit)}
            range={[0.5, 12, 0.5]}
            onChange={(width) => (brushWidth.value = width)}
          />
        )}
        <Button icon={Cloud} label={t("fog.cover")} onClick={fill(true)} />
        <Button icon={CloudOff} label={t("fog.clear")} onClick={fill(false)} />
        {shown.vision && (
          <MenuButton icon={Footprints} label={t("fog.reset")} actions={forgetting(shown.id)} />
        )}
      </div>
      <Hint text={t(`fog.${implement.value}.hint`)}>
        {corners.value.length > 2 && <Finish run={closePolygon} />}
      </Hint>
    </div>
  );
}
