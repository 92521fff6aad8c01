/** The dialog that shows the rule system's reference tables, as its books lay them out. */

import { t } from "../../i18n";
import { hintFor, say, w } from "../../i18n/ruleSystemText";
import { manifest } from "../../state/ruleSystem";
import { ReadingDialog } from "../../ui/Dialog";

export function ReferenceTablesDialog() {
  return (
    <ReadingDialog title={t("rules.tables")} wide look="tables">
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
    </ReadingDialog>
  );
}
