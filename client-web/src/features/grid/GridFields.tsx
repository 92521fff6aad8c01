/** The form fields for a scene's grid and distances. */

import type { ComponentChildren } from "preact";
import { t } from "../../i18n";
import type { SceneView } from "../../net/protocol";
import { Choice, NumberField, Select, Switch } from "../../ui/formFields";

type GridSettings = Pick<SceneView, "grid" | "diagonals" | "distance" | "unit" | "grid_shown">;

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
  values: GridSettings;
  set: (changes: Partial<GridSettings>) => void;
  children?: ComponentChildren;
}

export function GridFields({ values, set, children }: Props) {
  const usual = values.distance === USUAL_CELL[values.unit];
  return (
    <>
      <div class="row">
        <Select
          label={t("field.grid")}
          value={values.grid}
          onChange={(grid) => set({ grid })}
          options={GRIDS.map((value) => ({ value, label: t(`grid.${value}`) }))}
        />
        {values.grid === "square" && (
          <Select
            label={t("field.diagonals")}
            value={values.diagonals}
            onChange={(diagonals) => set({ diagonals })}
            options={DIAGONALS.map((value) => ({ value, label: t(`diagonals.${value}`) }))}
          />
        )}
      </div>
      <div class="row">
        <NumberField
          label={t("field.distance")}
          value={values.distance}
          onChange={(distance) => set({ distance })}
        />
        <Choice
          label={t("field.unit")}
          value={values.unit}
          onChange={(unit) => set({ unit, distance: usual ? USUAL_CELL[unit] : values.distance })}
          options={UNITS.map((value) => ({ value, label: t(`unit.${value}`) }))}
        />
      </div>
      {values.grid !== "none" && (
        <div class="row grid-extras">
          <Switch
            label={t("scene.grid")}
            value={values.grid_shown}
            onChange={(grid_shown) => set({ grid_shown })}
          />
          {children}
        </div>
      )}
    </>
  );
}
