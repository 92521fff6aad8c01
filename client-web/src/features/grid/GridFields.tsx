/** The form fields for a scene's grid and distances. */

import type { ComponentChildren } from "preact";
import { t } from "../../i18n";
import type { SceneSettings } from "../../state/currentScene";
import { type Bind, Choice, NumberField, Select, Switch } from "../../ui/formFields";

/** The usual cell in each unit. */
const USUAL_CELL = { m: 1.5, ft: 5 };
const UNITS = ["m", "ft"] as const;
const DIAGONALS = ["straight", "equal", "alternate", "double"] as const;
const GRIDS = [
  "square",
  "hex_odd_rows",
  "hex_even_rows",
  "hex_odd_columns",
  "hex_even_columns",
  "none",
] as const;

interface Props {
  bind: Bind<SceneSettings>;
  children?: ComponentChildren;
}

export function GridFields({ bind, children }: Props) {
  const [grid, distance, unit] = [bind("grid"), bind("distance"), bind("unit")];

  function setUnit(chosen: SceneSettings["unit"]): void {
    unit.onChange(chosen);
    if (distance.value === USUAL_CELL[unit.value]) distance.onChange(USUAL_CELL[chosen]);
  }

  return (
    <>
      <div class="row">
        <Select
          label={t("field.grid")}
          {...grid}
          options={GRIDS.map((value) => ({ value, label: t(`grid.${value}`) }))}
        />
        {grid.value === "square" && (
          <Select
            label={t("field.diagonals")}
            {...bind("diagonals")}
            options={DIAGONALS.map((value) => ({ value, label: t(`diagonals.${value}`) }))}
          />
        )}
      </div>
      <div class="row">
        <NumberField label={t("field.distance")} {...distance} />
        <Choice
          label={t("field.unit")}
          value={unit.value}
          onChange={setUnit}
          options={UNITS.map((value) => ({ value, label: t(`unit.${value}`) }))}
        />
      </div>
      {grid.value !== "none" && (
        <div class="row grid-extras">
          <Switch label={t("scene.grid")} {...bind("grid_shown")} />
          {children}
        </div>
      )}
    </>
  );
}
