/** The form fields for a scene's vision, exploration and darkness. */

import { formatPercent, t } from "../../i18n";
import type { SceneSettings } from "../../state/currentScene";
import { type Bind, Switch } from "../../ui/formFields";
import { Slider } from "../../ui/Slider";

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

export function SceneVisionFields({ bind }: { bind: Bind<SceneSettings> }) {
  const vision = bind("vision");
  return (
    <>
      <Switch label={t("sight.vision")} {...vision} />
      {vision.value && <Switch label={t("sight.exploration")} {...bind("exploration")} />}
      <DarknessField vision={vision.value} {...bind("darkness")} />
    </>
  );
}
