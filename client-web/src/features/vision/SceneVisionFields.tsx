/** The form fields for a scene's vision, exploration and darkness. */

import { formatPercent, t } from "../../i18n";
import type { SceneView } from "../../net/protocol";
import { Switch } from "../../ui/formFields";
import { Slider } from "../../ui/Slider";

export type Lighting = Pick<SceneView, "vision" | "darkness" | "exploration">;

interface DarknessProps {
  value: number;
  onChange(value: number): void;
  onSettle?(value: number): void;
}

export function DarknessSlider(props: DarknessProps) {
  const text = formatPercent(props.value);
  return <Slider label={t("sight.darkness")} text={text} range={[0, 1, 0.05]} {...props} />;
}

/** The darkness slider, with a note on what it does to sight. */
export function DarknessField({ vision, ...props }: DarknessProps & { vision: boolean }) {
  return (
    <div>
      <DarknessSlider {...props} />
      {vision && props.value > 0 && (
        <small>{t(props.value < 1 ? "sight.darkness.partial" : "sight.darkness.full")}</small>
      )}
    </div>
  );
}

export function SceneVisionFields(props: {
  values: Lighting;
  set(values: Partial<Lighting>): void;
}) {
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
      <DarknessField vision={vision} value={darkness} onChange={(darkness) => set({ darkness })} />
    </>
  );
}
