/** The buttons that save a roll of the chat, or the action of a form, to the hotbar. */

import { Grid2x2Plus } from "lucide";
import { t } from "../../i18n";
import { Button } from "../../ui/Button";
import { type FilledForm, saveAction, saveLine } from "./saveToSlot";
import { labelForLine } from "./slots";

export function SaveRollButton({ line }: { line: string }) {
  return (
    <Button
      icon={Grid2x2Plus}
      label={t("hotbar.saveRoll", { formula: labelForLine(line) })}
      onClick={() => saveLine(line)}
    />
  );
}

export function SaveActionButton(form: FilledForm) {
  return <Button icon={Grid2x2Plus} label={t("hotbar.save")} onClick={() => saveAction(form)} />;
}
