/** The dialog that asks which world a map dropped on the lobby is for. */

import { Plus } from "lucide";
import { keepArrivingMaps } from "../../features/fileDrops/receiveFiles";
import { t } from "../../i18n";
import { Button } from "../../ui/Button";
import { closeDialogs, Dialog, useAsyncAction } from "../../ui/Dialog";
import { askNewWorld } from "./NewWorldDialog";
import { createWorld, enterWorld, worlds } from "./worldList";

export function WorldForMapDialog({ token, files }: { token: string; files: File[] }) {
  const work = useAsyncAction();
  async function bring(open: () => Promise<void>): Promise<void> {
    await open();
    keepArrivingMaps(files);
    closeDialogs();
  }
  const newWorld = () => askNewWorld((world) => bring(() => createWorld(token, world)));
  return (
    <Dialog title={t("import.whichWorld", { name: files[0]?.name ?? "" })}>
      <div class="body">
        {worlds.value?.map(({ id, name }) => (
          <Button
            key={id}
            disabled={work.busy}
            onClick={() => work.run(() => bring(() => enterWorld(token, id)))}
          >
            {name}
          </Button>
        ))}
        <Button icon={Plus} look="primary" disabled={work.busy} onClick={newWorld}>
          {t("lobby.new")}
        </Button>
      </div>
      {work.notice}
    </Dialog>
  );
}
