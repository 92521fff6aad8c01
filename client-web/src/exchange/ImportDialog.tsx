import { useSignal } from "@preact/signals";
import { Armchair, BrickWall, CircleUserRound, DoorClosed, Grid3x3, Lightbulb } from "lucide";
import { PictureField } from "../dialogs/PictureField";
import { formatNumber, t } from "../i18n";
import { previewUrl } from "../map/pictures";
import type { ImportReport, SceneView } from "../net/protocol";
import { DarknessField } from "../sight/SightFields";
import { chosenScene } from "../state/desk";
import { command } from "../state/session";
import { uploadMap } from "../state/uploads";
import { view } from "../state/view";
import { FormDialog, openDialog } from "../ui/Dialog";
import { chooseFile, Switch, TextField } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { attempt } from "../ui/toasts";
import { Remarks } from "./Remarks";

const COUNTS = [
  ["walls", BrickWall, "wall"],
  ["doors", DoorClosed, "door"],
  ["object_walls", Armchair, "object"],
  ["lights", Lightbulb, "lights"],
  ["tokens", CircleUserRound, "tokens"],
] as const;

function kept(scene: string, kind: (typeof COUNTS)[number][2]): number {
  const records: { scene: string }[] =
    kind === "lights" || kind === "tokens"
      ? Object.values(view[kind].value)
      : Object.values(view.walls.value).filter((wall) => wall.kind === kind);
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
  const scene = view.scenes.value[report.scene];
  const change = (fields: Partial<Pick<SceneView, "name" | "picture" | "vision" | "darkness">>) =>
    attempt(command("scene.update", { id: report.scene, ...fields }));
  const name = useSignal<string | null>(null);
  const darkness = useSignal<number | null>(null);
  const notes = report.notes.filter(({ code }) => code !== "picture_missing");
  return (
    <FormDialog
      title={t("import.title", { name: scene?.name ?? "…" })}
      action={t("scene.activate")}
      cancel={t("import.prepare")}
      run={() => command("scene.activate", { id: report.scene })}
    >
      {scene && (
        // Saved on leaving the field, so that either button keeps it.
        <div onChange={() => name.value?.trim() && change({ name: name.value })}>
          <TextField
            label={t("import.name")}
            value={name.value ?? scene.name}
            onChange={(typed) => (name.value = typed)}
          />
        </div>
      )}
      <ul class="counts">
        <li>
          <Icon icon={Grid3x3} />
          <b>{`${formatNumber(width)} × ${formatNumber(height)}`}</b> {t("import.cells")}
        </li>
        {COUNTS.filter(([name]) => report[name] > 0).map(([name, icon, kind]) => (
          <li key={name}>
            <Icon icon={icon} />
            <b>{formatNumber(report[name])}</b> {t(`import.${name}`, { count: report[name] })}
            {name === "doors" && report.secret_doors > 0 && (
              <small>{t("import.secret", { count: report.secret_doors })}</small>
            )}
            {scene && kept(report.scene, kind) < report[name] && (
              <small>{t("import.kept", { count: kept(report.scene, kind) })}</small>
            )}
          </li>
        ))}
      </ul>
      {scene && notes.length < report.notes.length && (
        <>
          {scene.picture ? (
            <img class="preview" src={previewUrl(scene.picture)} alt="" />
          ) : (
            <Notice tone="warning">{t("import.picture")}</Notice>
          )}
          <PictureField
            value={scene.picture}
            onChange={(info) => change({ picture: info?.picture ?? null })}
          />
        </>
      )}
      {scene && report.walls + report.doors > 0 && (
        <Switch
          label={t("import.vision")}
          value={scene.vision}
          onChange={(vision) => change({ vision })}
        />
      )}
      {scene?.vision && (
        <DarknessField
          vision
          value={darkness.value ?? scene.darkness}
          onChange={(value) => (darkness.value = value)}
          onSettle={(value) => change({ darkness: value })}
        />
      )}
      <Remarks
        title={t("import.changes")}
        lines={notes.map(({ code, values }) => t(`note.${code}`, values))}
      />
    </FormDialog>
  );
}
