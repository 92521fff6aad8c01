/**
 * Turns each dropped file into a scene, a token, a prop or whatever another feature makes of it.
 */

import { Armchair, CircleUserRound, ImagePlus, Map as MapIcon } from "lucide";
import { t } from "../../i18n";
import { tokenAt } from "../../map/panAndSelectDrags";
import { inOneEntry, type SendCommand } from "../../net/commandBatches";
import type { Point, SceneView } from "../../net/protocol";
import { Refusal } from "../../net/refusal";
import { command, query } from "../../net/server";
import { PICTURE_EXTENSION, uploadPicture } from "../../net/uploads";
import { scene } from "../../state/currentScene";
import { kits } from "../../state/registry";
import { isMine } from "../../state/selection";
import { isGm, isPlaying, isPlayingAsGm } from "../../state/session";
import { tool } from "../../state/uiState";
import { inPast, view } from "../../state/view";
import { Button } from "../../ui/Button";
import { Dialog, openDialog, useClose } from "../../ui/Dialog";
import { stemOf } from "../../ui/fileNames";
import { attempt, toast } from "../../ui/toasts";
import { asPicture, likelyUse } from "../mapFiles/fileDetection";
import { openReport } from "../mapFiles/ImportReportDialog";
import { addMaps, importMap, MapImport } from "../mapFiles/importMaps";
import { pictureOnScene } from "../mapFiles/StretchedPictureNotice";
import { uploadProp } from "../props/placement";
import { whyReadOnly } from "../replay/playback";
import { placeToken } from "../tokens/editing";

async function guessUse(file: File): Promise<"token" | "map" | "either"> {
  const picture = await asPicture(file);
  return picture ? likelyUse(picture) : "map";
}

/** Whether a scene has walls, and waits for the picture that they were drawn on. */
const lacksPicture = ({ id, picture }: SceneView) =>
  !picture && Object.values(view.walls.value).some((wall) => wall.scene === id);

async function givePicture(file: File, on: SceneView): Promise<void> {
  const info = await uploadPicture(file);
  await command("scene.update", { id: on.id, picture: info.picture });
  const { stretched } = await query("picture.fit", pictureOnScene(info, on));
  if (stretched) toast(t("note.picture_proportions", { ...info }));
}

async function makeToken(file: File, on: SceneView, at: Point, send = command): Promise<void> {
  const name = stemOf(file) || t("token.new");
  await placeToken(on, at, { name, picture: (await uploadPicture(file)).picture }, send);
}

/** Asks the GM whether a dropped picture is a map, a token or a prop. */
function PictureUseDialog({ file, on, at }: { file: File; on: SceneView; at: Point }) {
  const close = useClose();
  const choose = (work: () => Promise<unknown>) => () => {
    close();
    void attempt(work());
  };
  return (
    <Dialog title={t("drop.which", { name: file.name })}>
      <div class="body">
        {lacksPicture(on) && (
          <Button icon={ImagePlus} look="primary" onClick={choose(() => givePicture(file, on))}>
            {t("import.asPicture", { name: on.name })}
          </Button>
        )}
        <Button icon={MapIcon} onClick={choose(() => importMap(file))}>
          {t("drop.asMap")}
        </Button>
        <Button icon={CircleUserRound} onClick={choose(() => makeToken(file, on, at))}>
          {t("drop.asToken")}
        </Button>
        <Button icon={Armchair} onClick={choose(() => uploadProp(file, at))}>
          {t("drop.asProp")}
        </Button>
      </div>
    </Dialog>
  );
}

/**
 * Takes the map files of a drop, and the picture that an open report asks for. Returns the rest.
 * Left to itself, such a picture would become a second scene, with no walls to hide it.
 */
async function receiveMaps(files: File[], maps: MapImport): Promise<File[]> {
  if (!isPlayingAsGm.value) return files;
  const [[file, second], asking] = [files, openReport.value?.takePicture];
  if (!asking || !file || second || !(await asPicture(file))) return addMaps(files, maps);
  await attempt(uploadPicture(file).then(asking));
  return [];
}

/** Makes a scene of each of these files, in one entry. */
export async function receiveAsMaps(files: File[]): Promise<void> {
  const maps = new MapImport();
  for (const file of await receiveMaps(files, maps)) await attempt(maps.add(file));
  await attempt(maps.finish());
}

/** Takes the files of a drop. Its maps make one entry, and then all the rest make one. */
export async function receiveAll(files: File[], at: Point): Promise<void> {
  const maps = new MapImport();
  const rest = await receiveMaps(files, maps);
  const pictures = await Promise.all(rest.map(asPicture));
  const large = rest.filter((_, index) => pictures[index] && likelyUse(pictures[index]) === "map");
  const others = rest.filter((file) => !large.includes(file));
  await inOneEntry([...large, ...others], async (file, send, index) => {
    // Tokens that come with a map go on its scene.
    if (index >= large.length) await attempt(maps.finish());
    await attempt(receive(file, { x: at.x + index, y: at.y }, send, at, maps));
  });
  await attempt(maps.finish());
}

/** Handles one file. `at` is its own place in a drop of several, which was let go at `origin`. */
async function receive(
  file: File,
  at: Point,
  send: SendCommand,
  origin: Point,
  maps: MapImport,
): Promise<void> {
  if (inPast.value) return toast(whyReadOnly());
  for (const kit of kits) if (await kit.receiveFile?.(file, at, send)) return;
  const [on, token] = [scene.value, tokenAt(at)];
  const placingProps = isGm.value && on && tool.value === "props";
  if (placingProps && PICTURE_EXTENSION.test(file.name)) return uploadProp(file, at, send);
  const kind = isGm.value ? await guessUse(file) : "token";
  const awaited = kind === "map" && on && lacksPicture(on) && (await asPicture(file));
  if (awaited) openDialog(<PictureUseDialog file={file} on={on} at={origin} />);
  else if (isGm.value && (!on || kind === "map")) await maps.add(file);
  else if (token && isMine(token)) {
    // A player's batch may not change tokens.
    await (isGm.value ? send : command)("token.update", {
      id: token.id,
      picture: (await uploadPicture(file)).picture,
    });
  } else if (!isGm.value || !on) throw new Refusal(isPlaying.value ? "drop_on_token" : "read_only");
  else if (kind === "token") await makeToken(file, on, origin, send);
  else openDialog(<PictureUseDialog file={file} on={on} at={origin} />);
}

let arrivingMaps: File[] = [];

/** Keeps the files dropped on the lobby, for the table that is being opened. */
export function keepArrivingMaps(files: File[]): void {
  arrivingMaps = [...files];
}

/** Returns the files that were dropped on the lobby, and forgets them. */
export const takeArrivingMaps = () => arrivingMaps.splice(0);
