/** The fields that set what a spectators' seat is shown, and with what delay. */

import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { DIRECTOR_DELAY, type Watch } from "../../net/protocol";
import { checkInteger } from "../../net/refusal";
import { teamById, teams } from "../../state/teams";
import { FormDialog } from "../../ui/Dialog";
import { type Binding, NumberField, Select } from "../../ui/formFields";
import { Notice } from "../../ui/Notice";

export const DEFAULT_WATCH: Watch = { team: null, director: false, delay: 0 };

function describeSight({ team, director }: Omit<Watch, "delay">): string {
  if (director) return t("watch.director");
  if (!team) return t("watch.shared");
  const found = teamById(team);
  return found ? t("watch.team", { name: found.name }) : t("watch.teamGone");
}

/** Describes in one line what spectators see and how late they see it. */
export function describeWatch(watch: Watch): string {
  const { delay } = watch;
  const late =
    delay % 60
      ? t("watch.late.seconds", { count: delay })
      : t("watch.late.minutes", { count: delay / 60 });
  return `${describeSight(watch)} · ${delay ? late : t("watch.live")}`;
}

/** Returns the settings unchanged, or throws a refusal if the delay is not a whole number. */
export function validateWatch(watch: Watch): Watch {
  checkInteger("delay", watch.delay);
  return watch;
}

export function SpectatorFields({ value, onChange }: Binding<Watch>) {
  const ids = new Set([null, ...teams.value.map(({ id }) => id), value.team]);
  const sights = [...ids].map((team) => ({ team, director: false }));
  sights.push({ team: null, director: true });
  const current = sights.find(({ team, director }) =>
    value.director ? director : team === value.team,
  );
  return (
    <>
      <div class="row watch">
        <Select
          label={t("watch.sight")}
          options={sights.map((sight) => ({ value: sight, label: describeSight(sight) }))}
          value={current}
          onChange={(sight) =>
            onChange({
              ...value,
              ...sight,
              delay: value.delay || (sight?.director ? DIRECTOR_DELAY : 0),
            })
          }
        />
        <NumberField
          label={t("field.delay")}
          value={value.delay}
          onChange={(delay) => onChange({ ...value, delay })}
        />
      </div>
      {value.director ? (
        <Notice tone="warning">
          <strong>{t("watch.warning")}</strong>{" "}
          {t(value.delay ? "watch.warning.delayed" : "watch.warning.live")}
        </Notice>
      ) : (
        <p class="hint">{t("watch.about")}</p>
      )}
    </>
  );
}

export function SpectatorDialog(props: {
  name: string;
  watch: Watch;
  run: (watch: Watch) => unknown;
}) {
  const [watch, setWatch] = useState(props.watch);
  return (
    <FormDialog
      title={t("watch.edit", { name: props.name })}
      action={t("save")}
      run={() => props.run(validateWatch(watch))}
    >
      <SpectatorFields value={watch} onChange={setWatch} />
    </FormDialog>
  );
}
