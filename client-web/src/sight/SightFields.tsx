import { formatPercent, t } from "../i18n";
import type { SceneView } from "../net/protocol";
import { Switch } from "../ui/fields";
import { Slider } from "./Slider";

export type Lighting = Pick<SceneView, "vision" | "darkness" | "exploration">;

export function DarknessSlider(props: {
  value: number;
  onChange(value: number): void;
  onSettle?(value: number): void;
}) {
  const text = formatPercent(props.value);
  return <Slider label={t("sight.darkness")} text={text} range={[0, 1, 0.05]} {...props} />;
}

export function SightFields(props: { values: Lighting; set(values: Partial<Lighting>): void }) {
  const [{ vision, darkness, exploration }, set] = [props.values, props.set];
  return (
    <>
      <Switch label={t("sight.vision")} value={vision} onChange={(vision) => set({ vision })} />
      {vision && (
        <Switch
          label={t("sight.exploration")}
          value={exploration}
          onChange={(exploration) => set({ exploration })}
        />
      )}
      <div>
        <DarknessSlider value={darkness} onChange={(darkness) => set({ darkness })} />
        {vision && darkness > 0 && (
          <small>{t(darkness < 1 ? "sight.darkness.partial" : "sight.darkness.full")}</small>
        )}
      </div>
    </>
  );
}
