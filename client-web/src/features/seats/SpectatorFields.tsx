/** What a spectators' seat is shown, and when. */

import { useSignal } from "@preact/signals";
import { t } from "../../i18n";
import { DIRECTOR_DELAY, type Watch } from "../../net/protocol";
import { checkInteger } from "../../net/refusal";
import { teamById, teams } from "../../state/teams";
import { FormDialog } from "../../ui/Dialog";
import { NumberField, Select } from "../../ui/formFields";
import { Notice } from "../../ui/Notice";

export const USUAL_WATCH: Watch = { team: null, director: false, delay: 0 };

function sightOf({ team, director }: Watch): string {
  if (director) return t("watch.director");
  if (!team) return t("watch.shared");
  const found = teamById(team);
  return found ? t("watch.team", { name: found.name }) : t("watch.teamGone");
}

export function describeWatch(watch: Watch): string {
  const { delay } = watch;
  const late =
    delay % 60
      ? t("watch.late.seconds", { count: delay })
      : t("watch.late.minutes", { count: delay / 60 });
  return `${sightOf(watch)} · ${delay ? late : t("watch.live")}`;
}

export function checked(watch: Watch): Watch {
  checkInteger("delay", watch.delay);
  return watch;
}

export function SpectatorFields(props: { value: Watch; onChange: (watch: Watch) => void }) {
  const { value, onChange } = props;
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
          options={sights.map((one) => ({ value: one, label: sightOf({ ...value, ...one }) }))}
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
  const watch = useSignal(props.watch);
  return (
    <FormDialog
      title={t("watch.edit", { name: props.name })}
      action={t("save")}
      run={() => props.run(checked(watch.value))}
    >
      <SpectatorFields value={watch.value} onChange={(changed) => (watch.value = changed)} />
    </FormDialog>
  );
}
