import { t } from "../i18n";
import { rollMode } from "../state/intent";
import { Select } from "../ui/fields";

const MODES = ["public", "gm", "blind", "self"] as const;

export function RollModeSelect() {
  return (
    <Select
      bare
      label={t("chat.mode")}
      value={rollMode.value}
      onChange={(mode) => (rollMode.value = mode)}
      options={MODES.map((mode) => ({ value: mode, label: t(`mode.${mode}`) }))}
    />
  );
}
