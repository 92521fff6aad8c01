/** The dialog that edits a light. */

import { formatPercent, t } from "../../i18n";
import type { LightView } from "../../net/protocol";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { Switch, useDraft } from "../../ui/formFields";
import { Slider } from "../../ui/Slider";
import { changeLight } from "./editing";
import { EmissionFields } from "./LightFields";

function LightDialog({ light }: { light: LightView }) {
  const { values, set, bind, changes } = useDraft(light);
  return (
    <FormDialog
      title={t("light.edit")}
      action={t("save")}
      run={() => changeLight(light.id, changes())}
    >
      <EmissionFields value={values} set={set} />
      <Slider
        label={t("field.intensity")}
        text={formatPercent(values.intensity)}
        range={[0.1, 2, 0.1]}
        {...bind("intensity")}
      />
      <Switch label={t("light.out")} {...bind("hidden")} />
    </FormDialog>
  );
}

export const editLight = (light: LightView) => openDialog(<LightDialog light={light} />);
