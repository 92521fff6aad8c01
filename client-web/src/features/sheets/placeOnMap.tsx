/** Putting a sheet on the map: how many, then where. */

import { batch, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../../i18n";
import { toCells, viewCentre } from "../../map/camera";
import type { ActorPlace, ActorView, Point } from "../../net/protocol";
import { checkInteger, Refusal } from "../../net/refusal";
import { command } from "../../net/server";
import { scene, tokens } from "../../state/currentScene";
import { sheetKind } from "../../state/ruleSystem";
import { selectTokens } from "../../state/selection";
import { isPlayingAsGm } from "../../state/session";
import { closeSheet } from "../../state/uiState";
import { view } from "../../state/view";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { Choice, NumberField, Switch, useDraft } from "../../ui/formFields";
import { attempt } from "../../ui/toasts";

export const ACTOR_DRAG = "application/x-tabard-actor";
const MOST_AT_ONCE = 100;

type How = Partial<Pick<ActorPlace, "count" | "linked" | "hidden" | "name_hidden">>;

/** What the next click on the map puts down. */
const carried = signal<{ id: string; how: How } | null>(null);

const deploys = (actor?: ActorView) => sheetKind(actor?.kind ?? "")?.deploys ?? false;

/** A second troop or ship from one sheet is another one, with its own losses. */
const isUnique = (actor?: ActorView) =>
  Boolean(actor?.owner) && !(deploys(actor) && tokens.value.some((one) => one.actor === actor?.id));

export async function placeActor(id: string, at: Point, how: How = {}) {
  if (!scene.value) return;
  const actor = view.actors.value[id];
  const usual = { linked: isUnique(actor), ranked: deploys(actor) };
  const args = { ...usual, ...how, ...at, id, scene: scene.value.id };
  selectTokens((await command("actor.place", args)).ids);
  closeSheet();
}

/** The server hears of the count only at the click on the map, when its dialog is gone. */
export function checkCount(count: number, least: number): void {
  const field = "count";
  checkInteger(field, count);
  if (count < least) throw new Refusal("argument_too_small", { field, limit: least });
  if (count > MOST_AT_ONCE) throw new Refusal("argument_too_large", { field, limit: MOST_AT_ONCE });
}

export function carry(id: string, how: How): void {
  batch(() => {
    carried.value = { id, how };
    closeSheet();
    selectTokens([]);
  });
}

function Carried({ actor, how }: { actor: ActorView; how: How }) {
  const { count = 1 } = how;
  const drop = () => (carried.value = null);
  function putDown(at: Point): void {
    drop();
    void attempt(placeActor(actor.id, at, how));
  }
  useEffect(() => {
    const listening = new AbortController();
    // Ahead of the map's own gestures.
    const options = { capture: true, signal: listening.signal };
    const press = (event: PointerEvent) => {
      if (event.button || !(event.target instanceof HTMLCanvasElement)) return;
      event.stopPropagation();
      putDown(toCells(event));
    };
    addEventListener("pointerdown", press, options);
    addEventListener("keydown", ({ key }) => key === "Escape" && drop(), options);
    return () => listening.abort();
  }, [actor.id, how]);
  return (
    <div class="placing floating" role="status">
      <Avatar name={actor.name} colour={actor.colour} picture={actor.picture} />
      <strong>{t(count > 1 ? "placing.many" : "placing.one", { name: actor.name, count })}</strong>
      <Button onClick={() => putDown(viewCentre())}>{t("placing.middle")}</Button>
      <Button look="quiet" onClick={drop}>
        {t("placing.later")}
      </Button>
    </div>
  );
}

export function PlacementBanner() {
  const held = isPlayingAsGm.value && scene.value ? carried.value : null;
  const actor = view.actors.value[held?.id ?? ""];
  return held && actor ? <Carried actor={actor} how={held.how} /> : null;
}

function PlaceDialog({ actor }: { actor: ActorView }) {
  const { values, set, bind } = useDraft({
    count: 1,
    linked: isUnique(actor),
    hidden: false,
    name_hidden: false,
  });
  function place(): unknown {
    checkCount(values.count, 1);
    return deploys(actor) ? carry(actor.id, values) : placeActor(actor.id, viewCentre(), values);
  }
  return (
    <FormDialog title={actor.name} action={t("actor.place")} run={place}>
      <NumberField
        label={t("field.count")}
        autofocus
        value={values.count}
        onChange={(count) => set({ count, linked: count === 1 && isUnique(actor) })}
      />
      <Choice
        label={t("field.linked")}
        {...bind("linked")}
        options={[
          { value: true, label: t("linked.yes") },
          { value: false, label: t("linked.no") },
        ]}
      />
      <small>{t(values.linked ? "linked.yes.hint" : "linked.no.hint")}</small>
      <Switch label={t("token.hidden")} {...bind("hidden")} />
      <Switch label={t("token.nameHidden")} {...bind("name_hidden")} />
    </FormDialog>
  );
}

export const askToPlace = (actor: ActorView) => openDialog(<PlaceDialog actor={actor} />);
