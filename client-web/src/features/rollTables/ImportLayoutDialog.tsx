/** The dialog that asks what each column and each line of an imported roll table is. */

import { useSignal } from "@preact/signals";
import { formatList, t } from "../../i18n";
import type { Key } from "../../i18n/catalogue";
import type { SourceLine, TableReading } from "../../net/protocol";
import { Refusal } from "../../net/refusal";
import { Button } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { Select } from "../../ui/formFields";
import { ErrorNotice, Notice } from "../../ui/Notice";
import {
  acceptProposals,
  askedLines,
  type ColumnRole,
  type ImportLayout,
  LINE_ROLES,
} from "./importLayout";

const COLUMN_ROLES = ["text", "range", "weight", "min", "max", "skip"] as const;
const SEPARATORS: Record<string, Key> = {
  start: "layout.separator.start",
  end: "layout.separator.end",
  numbers: "layout.separator.numbers",
  "\t": "layout.separator.tab",
  ";": "layout.separator.semicolon",
  ",": "layout.separator.comma",
  "|": "layout.separator.bar",
  none: "layout.separator.none",
};
/** Past these, only the lines around a question are listed until all are asked for. */
const MAX_FIRST_LINES = 20;

interface Props {
  reading: TableReading;
  layout: ImportLayout;
  read: (layout: ImportLayout) => Promise<TableReading>;
  onAccept: (reading: TableReading, layout: ImportLayout) => void;
}

function QuestionsNotice({ reading }: { reading: TableReading }) {
  const asked = (["separator", "column", "line", "letters"] as const).flatMap((code) => {
    const numbers = reading.questions.filter((question) => question.code === code);
    const listed = numbers.slice(0, 8).map(({ at }) => String(at));
    const list = numbers.length > listed.length ? `${listed.join(", ")}…` : formatList(listed);
    return numbers.length ? t(`layout.ask.${code}`, { count: numbers.length, list }) : [];
  });
  return (
    <div aria-live="polite">
      <Notice tone={asked.length ? "warning" : "info"}>
        {asked.join(" ") || t("layout.ready", { count: reading.rows.length })}
      </Notice>
    </div>
  );
}

export function ImportLayoutDialog(props: Props) {
  const [reading, layout] = [useSignal(props.reading), useSignal(props.layout)];
  const failure = useSignal<unknown>(null);
  const showsAll = useSignal(false);

  async function change(next: ImportLayout): Promise<void> {
    layout.value = next;
    const outcome = await props.read(next).then(
      (read) => ({ read, error: null }),
      (error: unknown) => ({ read: reading.value, error }),
    );
    // A later change has its own answer on the way.
    if (layout.value === next) [reading.value, failure.value] = [outcome.read, outcome.error];
  }
  async function run(): Promise<void> {
    await change({ ...acceptProposals(layout.value, reading.value), separator });
    if (failure.value || reading.value.questions.length) {
      throw new Refusal("", {}, t("layout.unanswered"));
    }
    props.onAccept(reading.value, layout.value);
  }

  const separator = layout.value.separator ?? reading.value.separator;
  const columns = layout.value.columns ?? reading.value.columns;
  const asked = askedLines(reading.value);
  const { lines } = reading.value;
  const isNearQuestion = (at: number) =>
    lines.slice(at - 1, at + 2).some(({ number }) => asked.has(number));
  const listed = lines.filter(
    (_, at) => showsAll.value || at < MAX_FIRST_LINES || isNearQuestion(at),
  );

  function columnSelect(role: ColumnRole, at: number) {
    const options = COLUMN_ROLES.map((value) => ({ value, label: t(`layout.column.${value}`) }));
    return (
      <th key={at} scope="col" class={role ? "" : "asked"}>
        <Select<ColumnRole>
          bare
          label={t("layout.column", { number: at + 1 })}
          value={role}
          options={role ? options : [{ value: null, label: t("layout.choose") }, ...options]}
          onChange={(role) => change({ ...layout.value, columns: columns.with(at, role) })}
        />
      </th>
    );
  }
  function lineRow({ number, cells, role: read }: SourceLine) {
    const role = layout.value.lines?.[number] ?? read;
    return (
      <tr key={number} data-role={role}>
        <th scope="row">{number}</th>
        {cells.map((cell, at) => (
          <td key={at} class={columns[at] ?? ""}>
            {cell}
          </td>
        ))}
        <td class={asked.has(number) ? "role asked" : "role"}>
          <Select
            bare
            label={t("layout.line", { number })}
            value={role}
            options={LINE_ROLES.map((value) => ({ value, label: t(`layout.line.${value}`) }))}
            onChange={(role) =>
              change({ ...layout.value, lines: { ...layout.value.lines, [number]: role } })
            }
          />
        </td>
      </tr>
    );
  }
  return (
    <FormDialog wide title={t("layout.title")} action={t("layout.use")} run={run}>
      {failure.value ? (
        <ErrorNotice error={failure.value} />
      ) : (
        <QuestionsNotice reading={reading.value} />
      )}
      <Select
        label={t("layout.separator")}
        value={separator}
        options={[...new Set([...Object.keys(SEPARATORS), separator])].map((value) => ({
          value,
          label: SEPARATORS[value] ? t(SEPARATORS[value]) : value,
        }))}
        onChange={(separator) => change({ separator })}
      />
      <div class="layout">
        <table>
          <thead>
            <tr>
              <td />
              {columns.map(columnSelect)}
              <th scope="col">{t("layout.lineRole")}</th>
            </tr>
          </thead>
          <tbody>{listed.map(lineRow)}</tbody>
        </table>
      </div>
      {listed.length < lines.length && (
        <Button look="quiet" onClick={() => (showsAll.value = true)}>
          {t("layout.showAll", { count: lines.length })}
        </Button>
      )}
    </FormDialog>
  );
}
