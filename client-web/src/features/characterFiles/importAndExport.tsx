/** Exports a character's sheet to a file, and imports one from a file. */

import { explainError, formatList, language, t } from "../../i18n";
import { w } from "../../i18n/ruleSystemText";
import type { SendCommand } from "../../net/commandBatches";
import { download, request } from "../../net/http";
import type { ActorView, CharacterReport, ExportedSheet, SystemInfo } from "../../net/protocol";
import { Refusal } from "../../net/refusal";
import { command, connection, seatRequest } from "../../net/server";
import { uploadCharacter } from "../../net/uploads";
import { showSheet } from "../../state/uiState";
import { Dialog, openDialog } from "../../ui/Dialog";
import { chooseFile } from "../../ui/formFields";
import { Notice } from "../../ui/Notice";
import { attempt, toast } from "../../ui/toasts";
import { readStart } from "../mapFiles/fileDetection";
import { undo } from "../undo/undoAndRewind";

export const exportCharacter = ({ id, name }: ActorView) =>
  attempt(download(connection.token, `characters/${id}`, `${name}.json`));

export async function isCharacterFile(file: File): Promise<boolean> {
  if (/^(image|audio|video)\//.test(file.type)) return false;
  return /"format"\s*:\s*"tabard-character"/.test(await readStart(file));
}

/**
 * Throws an import's refusal again in words for the user. The server names a rule system by its id,
 * and a faulty line apart from its fault.
 */
export async function rethrowImportRefusal(error: unknown): Promise<never> {
  if (!(error instanceof Refusal)) throw error;
  const { code, values } = error;
  if (code === "sheet_other_system") {
    const { systems } = await request<{ systems: SystemInfo[] }>("", "GET", "systems");
    const name = systems.find(({ id }) => id === values.system)?.name[language.value];
    throw new Refusal(code, { ...values, system: name ?? t("library.unknownSystem") });
  }
  if (!values.within) throw error;
  throw new Refusal(
    "",
    {},
    t("character.line", { name: values.within, fault: explainError(error) }),
  );
}

/**
 * Has the server only parse the file, so that its import can share a log entry with other commands.
 */
async function importInBatch(send: SendCommand, file: File): Promise<Partial<CharacterReport>> {
  const read = await seatRequest<ExportedSheet>("POST", "characters?defer=1", file);
  return send("actor.import", read);
}

export async function importCharacter(file: File, send = command): Promise<void> {
  const { name } = file;
  const importing = send === command ? uploadCharacter(file) : importInBatch(send, file);
  const {
    id = null,
    seq,
    reset = [],
  } = await importing.catch(rethrowImportRefusal).catch((error) => {
    throw new Refusal("", {}, t("character.refused", { name, fault: explainError(error) }));
  });
  showSheet(id);
  toast(t("character.imported", { name }), "info", { label: t("undo"), run: () => undo(seq) });
  if (!reset.length) return;
  openDialog(
    <Dialog title={t("character.reset.title")}>
      <div class="body">
        <Notice tone="warning">
          {t("character.reset", { fields: formatList(reset.map((label) => w(label))) })}
        </Notice>
      </div>
    </Dialog>,
  );
}

export const chooseCharacterFile = () => chooseFile("", importCharacter);
