import { t } from "../../i18n";
import { Select } from "../../ui/formFields";
import { chooseRollMode, type RollMode, rollMode } from "./rollMode";

const MODES = ["public", "gm", "blind", "self"] as const;

/** `widest` names the public mode where something else limits its readers. */
export function RollModeSelect({ widest }: { widest?: string }) {
  const labelOf = (mode: RollMode) => (mode === "public" && widest) || t(`mode.${mode}`);
  return (
    <Select
      bare
      label={t("chat.mode")}
      value={rollMode.value}
      onChange={chooseRollMode}
      options={MODES.map((mode) => ({ value: mode, label: labelOf(mode) }))}
    />
  );
}
