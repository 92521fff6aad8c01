/** From the library into the world, by the world's own commands. */

import { Armchair, CircleUserRound, Contact, Map as MapIcon, MapPinPlus, Plus } from "lucide";
import { compareNames, t } from "../../i18n";
import { toScreen } from "../../map/camera";
import { tokenAt } from "../../map/dragStrokes";
import { pictureUrl } from "../../net/http";
import type {
  ActorView,
  ExportedItem,
  ExportedSheet,
  LibraryEntry,
  Point,
} from "../../net/protocol";
import { Refusal } from "../../net/refusal";
import { command } from "../../net/server";
import { scene } from "../../state/currentScene";
import { sheetKind } from "../../state/ruleSystem";
import { movableSelection, selectTokens } from "../../state/selection";
import { openSheet, showSheet } from "../../state/uiState";
import { view } from "../../state/view";
import { type MenuItem, menuItems, openMenu } from "../../ui/Menu";
import { attempt, toast } from "../../ui/toasts";
import { reworded } from "../characterFiles/importAndExport";
import { importMap } from "../mapFiles/importMaps";
import { placeProp } from "../props/placement";
import { placeToken } from "../tokens/editing";
import { undoable } from "../undo/undoAndRewind";
import { askLibrary, listing } from "./contents";

export const LIBRARY_DRAG = "application/x-tabard-library";

const contentOf = <Content>({ id }: LibraryEntry) => askLibrary<Content>("GET", `/entries/${id}`);
const entryOf = (id: string) => listing.value?.entries.find((entry) => entry.id === id);

async function bringSheet(entry: LibraryEntry, point?: Point): Promise<void> {
  const at = point && scene.value ? { ...point, scene: scene.value.id } : null;
  const args = { ...(await contentOf<ExportedSheet>(entry)), at };
  const { id, ids } = await command("actor.import", args).catch(reworded);
  if (at) selectTokens(ids);
  else showSheet(id);
}

async function giveItem(entry: LibraryEntry, actor: ActorView): Promise<void> {
  const args = { ...(await contentOf<ExportedItem>(entry)), actor: actor.id };
  const done = t("library.given", { name: entry.name, holder: actor.name });
  await undoable("item.import", args, done).catch(reworded);
}

const setPortrait = ({ picture }: LibraryEntry, { id, name }: ActorView) =>
  undoable("actor.update", { id, picture }, t("library.portrayed", { name }));

/** As a file, so that its grid is guessed as any map's is. */
async function makeScene(name: string, picture: string): Promise<void> {
  const response = await fetch(pictureUrl(picture)).catch(() => null);
  if (!response?.ok) throw new Refusal(response ? "picture_not_found" : "unreachable");
  await importMap(new File([await response.blob()], `${name}.${picture.split(".")[1]}`));
}

/** The sheet that is open, or else that of the one selected token. */
export function sheetAtHand(): ActorView | undefined {
  const selected = movableSelection.value.length === 1 ? movableSelection.value[0]?.actor : null;
  return view.actors.value[openSheet.value ?? ""] ?? view.actors.value[selected ?? ""];
}

/** The sheet at hand if it takes such a line, and otherwise all those that do. */
function takersOf(entry: LibraryEntry, holder: ActorView | undefined): ActorView[] {
  const takes = ({ kind }: ActorView) =>
    sheetKind(kind)?.items.some(({ key }) => key === entry.kind);
  if (holder && takes(holder)) return [holder];
  return Object.values(view.actors.value)
    .filter((actor) => !actor.token && takes(actor))
    .sort((a, b) => compareNames(a.name, b.name));
}

/** What can be done with an entry, at a point of the map and with a sheet. */
export function usesOf(entry: LibraryEntry, at: Point, holder: ActorView | undefined): MenuItem[] {
  const { name, picture } = entry;
  const on = scene.value;
  const use = (icon: MenuItem["icon"], label: string, work: () => Promise<unknown>): MenuItem => ({
    icon,
    label,
    run: () => attempt(work()),
  });
  if (entry.shelf === "item") {
    const takers = takersOf(entry, holder);
    return takers.length
      ? takers.map((to) =>
          use(Plus, t("library.give", { name: to.name }), () => giveItem(entry, to)),
        )
      : [{ icon: Plus, label: t("library.giveSome"), why: t("library.noSheet"), run() {} }];
  }
  if (entry.shelf !== "picture" || !picture) {
    return menuItems(
      use(Plus, t("library.bring"), () => bringSheet(entry)),
      !!on && use(MapPinPlus, t("library.place"), () => bringSheet(entry, at)),
    );
  }
  return menuItems(
    holder &&
      use(Contact, t("library.asPortrait", { name: holder.name }), () =>
        setPortrait(entry, holder),
      ),
    !!on && use(CircleUserRound, t("library.asToken"), () => placeToken(on, at, { name, picture })),
    !!on && use(Armchair, t("library.asProp"), () => placeProp(picture, at)),
    use(MapIcon, t("library.asScene"), () => makeScene(name, picture)),
  );
}

export async function dropOnMap(id: string, at: Point): Promise<void> {
  const [entry, holder] = [entryOf(id), view.actors.value[tokenAt(at)?.actor ?? ""]];
  if (entry?.shelf === "picture") openMenu(toScreen(at), usesOf(entry, at, holder));
  else if (entry?.shelf !== "item") await (entry && bringSheet(entry, at));
  else if (holder) await giveItem(entry, holder);
  else toast(t("library.dropOnSheet"));
}

/** The handlers that let a sheet take a line or a portrait. */
export function takingDrops(actor: ActorView) {
  const isOurs = (event: DragEvent) => event.dataTransfer?.types.includes(LIBRARY_DRAG);
  return {
    onDragOver: (event: DragEvent) => isOurs(event) && event.preventDefault(),
    onDrop(event: DragEvent): void {
      const entry = entryOf(event.dataTransfer?.getData(LIBRARY_DRAG) ?? "");
      if (!entry) return;
      event.preventDefault();
      if (entry.shelf === "item") void attempt(giveItem(entry, actor));
      else void attempt(entry.shelf === "picture" ? setPortrait(entry, actor) : bringSheet(entry));
    },
  };
}
