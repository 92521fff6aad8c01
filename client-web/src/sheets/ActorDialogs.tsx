/** Who an actor is and who reads their sheet; putting them on the map. */
import { Copy, Trash2 } from "lucide";
import { PictureField } from "../dialogs/PictureField";
import { undoable } from "../history/undo";
import { t } from "../i18n";
import { w } from "../i18n/words";
import { middle } from "../map/camera";
import type { ActorPlace, ActorView, Point, SheetKind } from "../net/protocol";
import { scene, select } from "../state/desk";
import { openSheet } from "../state/intent";
import { command, isGm, personAt } from "../state/session";
import { players, teamById, teamOfSeat, teams } from "../state/teams";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/Button";
import { confirmAction } from "../ui/Confirm";
import { closeDialogs, FormDialog, openDialog } from "../ui/Dialog";
import { Choice, NumberField, Select, Swatches, Switch, TextField, useDraft } from "../ui/fields";
import { attempt } from "../ui/toasts";

type Traits = Pick<
  ActorView,
  "name" | "picture" | "colour" | "size" | "owner" | "team" | "sharing"
>;

const SHARING = ["owner", "team", "all"] as const;

function ActorDialog(props: {
  title: string;
  actor: Traits & { id?: string };
  run: (changes: Partial<Traits>, name: string) => unknown;
}) {
  const { values, set, bind, changes } = useDraft<Traits>(props.actor);
  const { id } = props.actor;
  function setOwner(owner: string | null): void {
    const sharing = owner && values.sharing === "owner" ? "team" : values.sharing;
    set({ owner, sharing, colour: personAt(owner)?.colour ?? values.colour });
  }
  // A side's commander must be able to read its units, and tell them by their colour.
  function setTeam(team: string | null): void {
    const played = players.value.some(({ seat }) => teamOfSeat(seat) === team);
    const sharing = played && values.sharing === "owner" ? "team" : values.sharing;
    set({
      team,
      sharing,
      colour: (!values.owner && teamById(team ?? "")?.colour) || values.colour,
    });
  }
  return (
    <FormDialog
      title={props.title}
      action={t(id ? "save" : "create")}
      wide
      aside={id && <Disposal id={id} name={props.actor.name} />}
      run={() => props.run(changes(), values.name)}
    >
      <div class="identity">
        <Avatar name={values.name || "?"} colour={values.colour} picture={values.picture} />
        <TextField label={t("field.name")} autofocus={!id} {...bind("name")} />
        <PictureField
          value={values.picture}
          onChange={(info) => set({ picture: info?.picture ?? null })}
        />
      </div>
      {isGm.value && (
        <div class="row">
          <Select
            label={t("field.owner")}
            value={values.owner}
            onChange={setOwner}
            options={[
              { value: null, label: t("token.noOwner") },
              ...players.value.map(({ seat, name }) => ({ value: seat, label: name })),
            ]}
          />
          <Select
            label={t("field.team")}
            value={values.team}
            onChange={setTeam}
            options={[
              { value: null, label: t(values.owner ? "team.ofOwner" : "team.ofGm") },
              ...teams.value.map(({ id, name }) => ({ value: id, label: name })),
            ]}
          />
          <NumberField label={t("field.size")} {...bind("size")} />
        </div>
      )}
      <Choice
        label={t("field.sharing")}
        {...bind("sharing")}
        options={SHARING.map((value) => ({ value, label: t(`sharing.${value}`) }))}
      />
      <Swatches label={t("field.colour")} {...bind("colour")} />
    </FormDialog>
  );
}

function Disposal({ id, name }: { id: string; name: string }) {
  const remove = () =>
    confirmAction({
      title: t("deleteNamed", { name }),
      text: `${t("actor.deleteWarning")} ${t("undo.possible")}`,
      action: t("delete"),
      run: () => undoable("actor.delete", { id }, t("deleted", { name })).then(closeDialogs),
    });
  async function duplicate(): Promise<void> {
    openSheet.value = (await attempt(command("actor.duplicate", { id })))?.id ?? id;
    closeDialogs();
  }
  return (
    <>
      <Button icon={Trash2} label={t("delete")} onClick={remove} />
      {isGm.value && <Button icon={Copy} label={t("actor.duplicate")} onClick={duplicate} />}
    </>
  );
}

export function newActor(kind: SheetKind): void {
  const sharing = isGm.value ? "owner" : "team";
  const blank = {
    name: "",
    picture: null,
    colour: "",
    size: 1,
    owner: null,
    team: null,
    sharing,
  } as const;
  const create = async (changes: Partial<Traits>, name: string) => {
    openSheet.value = (await command("actor.create", { ...changes, name, kind: kind.key })).id;
  };
  const title = t("actor.new", { kind: w(`sheet.${kind.key}`) });
  openDialog(<ActorDialog title={title} actor={blank} run={create} />);
}

export function editActor(actor: ActorView): void {
  const update = (changes: Partial<Traits>) =>
    command("actor.update", { ...changes, id: actor.id });
  openDialog(<ActorDialog title={actor.name} actor={actor} run={update} />);
}

export async function placeActor(id: string, at: Point, how: Partial<ActorPlace> = {}) {
  if (!scene.value) return;
  select((await command("actor.place", { ...how, ...at, id, scene: scene.value.id })).ids);
  openSheet.value = null;
}

function PlaceDialog({ actor }: { actor: ActorView }) {
  const { values, set, bind } = useDraft({ count: 1, linked: actor.owner !== null, hidden: false });
  return (
    <FormDialog
      title={actor.name}
      action={t("actor.place")}
      run={() => placeActor(actor.id, middle(), values)}
    >
      <NumberField
        label={t("field.count")}
        value={values.count}
        onChange={(count) => set({ count, linked: count === 1 && actor.owner !== null })}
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
    </FormDialog>
  );
}

export const askToPlace = (actor: ActorView) => openDialog(<PlaceDialog actor={actor} />);
