import { useSignal } from "@preact/signals";
import { Download } from "lucide";
import { t } from "../../i18n";
import { download, request } from "../../net/http";
import type { ExportReport, SceneView } from "../../net/protocol";
import { connection } from "../../net/server";
import { Button } from "../../ui/Button";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { Switch } from "../../ui/formFields";
import { attempt } from "../../ui/toasts";
import { ConversionNotes } from "./ConversionNotes";

const pathOf = (scene: SceneView) => `scenes/${encodeURIComponent(scene.id)}/uvtt`;

export function ExportButton({ scene }: { scene: SceneView }) {
  async function open(): Promise<void> {
    const [walled, shown] = await Promise.all(
      [false, true].map((reveal) =>
        request<ExportReport>(connection.token, "GET", `${pathOf(scene)}/report?reveal=${reveal}`),
      ),
    );
    if (walled && shown) openDialog(<ExportDialog scene={scene} walled={walled} shown={shown} />);
  }
  return <Button icon={Download} label={t("uvtt.export")} onClick={() => attempt(open())} />;
}

function ExportDialog(props: { scene: SceneView; walled: ExportReport; shown: ExportReport }) {
  const { scene, walled, shown } = props;
  const reveal = useSignal(false);
  const save = () =>
    download(connection.token, `${pathOf(scene)}?reveal=${reveal.value}`, `${scene.name}.dd2vtt`);
  const { notes } = reveal.value ? shown : walled;
  return (
    <FormDialog
      title={t("uvtt.title", { name: scene.name })}
      action={t("uvtt.download")}
      run={save}
    >
      <p>{t("uvtt.about")}</p>
      {shown.doors > walled.doors && (
        <Switch
          label={t("uvtt.reveal")}
          value={reveal.value}
          onChange={(on) => (reveal.value = on)}
        />
      )}
      <ConversionNotes
        title={t("uvtt.losses")}
        lines={notes.map(({ code, count }) => t(`loss.${code}`, { count }))}
      />
    </FormDialog>
  );
}
