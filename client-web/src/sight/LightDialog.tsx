import { formatPercent, t } from "../i18n";
import type { LightView } from "../net/protocol";
import { FormDialog, openDialog } from "../ui/Dialog";
import { Switch, useDraft } from "../ui/fields";
import { Slider } from "../ui/Slider";
import { ShineFields } from "./LightFields";
import { changeLamp } from "./lamps";

function LightDialog({ lamp }: { lamp: LightView }) {
  const { values, set, bind, changes } = useDraft(lamp);
  return (
    <FormDialog
      title={t("light.edit")}
      action={t("save")}
      run={() => changeLamp(lamp.id, changes())}
    >
      <ShineFields value={values} set={set} />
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

export const editLamp = (lamp: LightView) => openDialog(<LightDialog lamp={lamp} />);
