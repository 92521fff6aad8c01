/** A new sheet: blank or ready-made, and for troops and ships straight onto the map. */

import { language, t } from "../../i18n";
import { w } from "../../i18n/ruleSystemText";
import type { PresetView, SheetKind } from "../../net/protocol";
import { command, query } from "../../net/server";
import { uploadPicture } from "../../net/uploads";
import { scene } from "../../state/currentScene";
import { isGm } from "../../state/session";
import { players, teamById } from "../../state/teams";
import { showSheet } from "../../state/uiState";
import { useQuery } from "../../state/useQuery";
import { view } from "../../state/view";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { NumberField, useDraft } from "../../ui/formFields";
import { FieldControl } from "../ruleFields/FieldControl";
import type { Values } from "../ruleFields/fieldValues";
import { ActorFields, type Traits } from "./ActorFields";
import { Portrait, PresetGallery, portraitFile } from "./PresetGallery";
import { carry, checkCount } from "./placeOnMap";

/** An army is raised a troop after another, all on one side. */
let lastSide: Pick<Traits, "owner" | "team" | "sharing" | "colour"> | undefined;

function blank(kind: SheetKind): Traits {
  const { owner, team } = lastSide ?? {};
  const stands =
    (!owner || players.value.some(({ seat }) => seat === owner)) && (!team || teamById(team));
  return {
    name: "",
    picture: null,
    colour: "",
    size: 1,
    owner: null,
    team: null,
    sharing: isGm.value ? "owner" : "team",
    ...(kind.deploys && stands && lastSide),
  };
}

function NewActorDialog({ kind }: { kind: SheetKind }) {
  const draft = useDraft(blank(kind));
  const start = useDraft({ preset: null as PresetView | null, count: 1, crew: {} as Values });
  const { preset, count, crew } = start.values;
  const offered = isGm.value && kind.presets.length > 0;
  const deployed = isGm.value && kind.deploys && scene.value !== null;
  const { answer } = useQuery("preset.pictures", offered ? { kind: kind.key } : null);
  const usualName = preset ? w(`preset.${preset.key}`) : "";

  function choose(preset: PresetView | null): void {
    start.set({ preset });
    draft.set({ size: preset?.size ?? 1 });
  }
  /** A ship is on its pilot's side, and a troop on its leader's. */
  function enrol(key: string, id: Values[string]): void {
    start.set({ crew: { ...crew, [key]: id } });
    const who = view.actors.value[String(id)];
    if (!who) return;
    const { owner, team, sharing, colour } = who;
    draft.set({ owner, team, sharing, colour });
  }
  async function presetPicture(name: string): Promise<string | null> {
    if (!preset) return null;
    const gallery = answer ?? (await query("preset.pictures", { kind: kind.key }));
    return (await uploadPicture(portraitFile(name, gallery.pictures[preset.key] ?? ""))).picture;
  }
  async function create(): Promise<void> {
    if (deployed && preset) checkCount(count, 0);
    const { owner, team, sharing, colour, size } = draft.values;
    const name = draft.values.name.trim() || usualName;
    const { id } = await command("actor.create", {
      ...(isGm.value && { owner, team, size, values: crew }),
      ...(colour && { colour }),
      ...(preset && { preset: preset.key, language: language.value }),
      picture: draft.values.picture ?? (await presetPicture(name)),
      kind: kind.key,
      name,
      sharing,
    });
    if (kind.deploys) lastSide = { owner, team, sharing, colour };
    // A blank sheet is filled in before it is copied.
    if (deployed && preset && count) carry(id, { count, linked: count === 1 });
    else showSheet(id);
  }
  const posts =
    isGm.value && kind.deploys ? kind.fields.filter(({ type }) => type === "actor") : [];
  return (
    <FormDialog
      title={t("actor.new", { kind: w(`sheet.${kind.key}`) })}
      action={t("create")}
      wide
      run={create}
    >
      {offered && (
        <PresetGallery
          kind={kind}
          portraits={answer?.pictures ?? {}}
          value={preset}
          onChange={choose}
        />
      )}
      <ActorFields
        draft={draft}
        autofocus
        placeholder={usualName}
        portrait={preset && <Portrait webp={answer?.pictures[preset.key]} />}
      >
        {(posts.length > 0 || deployed) && (
          <div class="row">
            {posts.map((field) => (
              <FieldControl
                key={field.key}
                field={field}
                value={crew[field.key] ?? null}
                onChange={(id) => enrol(field.key, id)}
              />
            ))}
            {deployed && preset && (
              <NumberField label={t("placing.count")} {...start.bind("count")} />
            )}
          </div>
        )}
      </ActorFields>
    </FormDialog>
  );
}

export const newActor = (kind: SheetKind) => openDialog(<NewActorDialog kind={kind} />);
