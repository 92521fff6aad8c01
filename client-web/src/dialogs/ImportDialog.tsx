import { Armchair, BrickWall, DoorClosed, Grid3x3, Lightbulb } from "lucide";
import { formatNumber, t } from "../i18n";
import type { ImportReport, WallView } from "../net/protocol";
import { chosenScene } from "../state/desk";
import { command } from "../state/session";
import { uploadMap } from "../state/uploads";
import { view } from "../state/view";
import { FormDialog, openDialog } from "../ui/Dialog";
import { chooseFile } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { attempt } from "../ui/toasts";

const COUNTS = [
  ["walls", BrickWall, "wall"],
  ["doors", DoorClosed, "door"],
  ["object_walls", Armchair, "object"],
  ["lights", Lightbulb, null],
] as const;

function kept(scene: string, kind: WallView["kind"] | null): number {
  const records = kind
    ? Object.values(view.walls.value).filter((wall) => wall.kind === kind)
    : Object.values(view.lights.value);
  return records.filter((record) => record.scene === scene).length;
}

export async function importMap(file: File): Promise<void> {
  const report = await uploadMap(file);
  chosenScene.value = report.scene;
  openDialog(<ImportDialog report={report} />);
}

// No filter on the extension: the server goes by content, and phones hide types they do not know.
export const chooseMap = () => chooseFile("", (file) => attempt(importMap(file)));

function ImportDialog({ report }: { report: ImportReport }) {
  const [width, height] = report.cells;
  return (
    <FormDialog
      title={t("import.title", { name: view.scenes.value[report.scene]?.name ?? "…" })}
      action={t("scene.activate")}
      cancel={t("import.prepare")}
      run={() => command("scene.activate", { id: report.scene })}
    >
      <ul class="counts">
        <li>
          <Icon icon={Grid3x3} />
          <b>{`${formatNumber(width)} × ${formatNumber(height)}`}</b> {t("import.cells")}
        </li>
        {COUNTS.filter(([name]) => report[name] > 0).map(([name, icon, kind]) => (
          <li key={name}>
            <Icon icon={icon} />
            <b>{formatNumber(report[name])}</b> {t(`import.${name}`, { count: report[name] })}
            {view.scenes.value[report.scene] && kept(report.scene, kind) < report[name] && (
              <small>{t("import.kept", { count: kept(report.scene, kind) })}</small>
            )}
          </li>
        ))}
      </ul>
      {report.notes.map(({ code, values }) => (
        <Notice key={code} tone="warning">
          {t(`note.${code}`, values)}
        </Notice>
      ))}
    </FormDialog>
  );
}
