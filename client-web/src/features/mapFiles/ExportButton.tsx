/** The button and the dialog that export a scene as a Universal VTT file. */

import { useSignal } from "@preact/signals";
import { Download } from "lucide";
import { t } from "../../i18n";
import { download } from "../../net/http";
import type { ExportReport, SceneView } from "../../net/protocol";
import { connection, seatRequest } from "../../net/server";
import { Button } from "../../ui/Button";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { Switch } from "../../ui/formFields";
import { attempt } from "../../ui/toasts";
import { ConversionNotes } from "./ConversionNotes";

const pathOf = (scene: SceneView) => `scenes/${encodeURIComponent(scene.id)}/uvtt`;

export function ExportButton({ scene }: { scene: SceneView }) {
  async function open(): Promise<void> {
    const [concealed, revealed] = await Promise.all(
      [false, true].map((reveal) =>
        seatRequest<ExportReport>("GET", `${pathOf(scene)}/report?reveal=${reveal}`),
      ),
    );
    if (concealed && revealed)
      openDialog(<ExportDialog scene={scene} concealed={concealed} revealed={revealed} />);
  }
  return <Button icon={Download} label={t("uvtt.export")} onClick={() => attempt(open())} />;
}

/** Shows the export's report, with secret doors either `concealed` as walls or `revealed`. */
function ExportDialog(props: {
  scene: SceneView;
  concealed: ExportReport;
  revealed: ExportReport;
}) {
  const { scene, concealed, revealed } = props;
  const reveal = useSignal(false);
  const save = () =>
    download(connection.token, `${pathOf(scene)}?reveal=${reveal.value}`, `${scene.name}.dd2vtt`);
  const { notes } = reveal.value ? revealed : concealed;
  return (
    <FormDialog
      title={t("uvtt.title", { name: scene.name })}
      action={t("uvtt.download")}
      run={save}
    >
      <p>{t("uvtt.about")}</p>
      {revealed.doors > concealed.doors && (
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
