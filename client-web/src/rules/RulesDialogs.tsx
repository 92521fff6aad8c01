/** The rule system's settings, and its tables. */
import { t } from "../i18n";
import { hintFor, say, w } from "../i18n/words";
import { command, isMastering } from "../state/session";
import { manifest } from "../state/system";
import { view } from "../state/view";
import { Dialog, FormDialog } from "../ui/Dialog";
import { useDraft } from "../ui/fields";
import { Fields, withDefaults } from "./Control";

export function SettingsDialog() {
  const fields = manifest.value?.settings ?? [];
  const stored = view.settings.value.settings?.values;
  const { values, set, changes } = useDraft(withDefaults(fields, stored));
  const body = (
    <>
      {fields.some((field) => field.origin) && <p class="hint">{t("rules.unofficial")}</p>}
      <fieldset class="settings" disabled={!isMastering.value}>
        <Fields fields={fields} values={values} onChange={set} />
      </fieldset>
    </>
  );
  const save = () => command("settings.update", { values: changes() as typeof values });
  return isMastering.value ? (
    <FormDialog title={t("rules.settings")} action={t("save")} wide run={save}>
      {body}
    </FormDialog>
  ) : (
    <Dialog title={t("rules.settings")} wide>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="body" tabIndex={0}>
        {body}
      </div>
    </Dialog>
  );
}

export function TablesDialog() {
  return (
    <Dialog title={t("rules.tables")} wide>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="body tables" tabIndex={0}>
        <p class="hint">{t("rules.unofficial")}</p>
        {manifest.value?.tables.map(({ key, origin, header, rows }) => (
          <table key={key}>
            <caption>
              {w(`table.${key}`)} <span class="tag">{t(`origin.${origin}`)}</span>
              <small>{hintFor(`table.${key}`)}</small>
            </caption>
            <thead>
              <tr>
                {header.map((cell, at) => (cell ? <th key={at}>{say(cell)}</th> : <td key={at} />))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row, index) => (
                <tr key={index}>
                  {row.map((cell, at) => (
                    <td key={at}>{say(cell)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        ))}
      </div>
    </Dialog>
  );
}
