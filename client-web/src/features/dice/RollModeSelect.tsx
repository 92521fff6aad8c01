/** The selector of who sees this seat's rolls. */
import { t } from "../../i18n";
import { Select } from "../../ui/formFields";
import { chooseRollMode, type RollMode, rollMode } from "./rollMode";

const MODES = ["public", "gm", "blind", "self"] as const;

/** Chooses the roll mode. `publicLabel` renames the public mode where its readers are limited. */
export function RollModeSelect({ publicLabel }: { publicLabel?: string }) {
  const labelOf = (mode: RollMode) => (mode === "public" && publicLabel) || t(`mode.${mode}`);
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
