/**
 * The dialog that creates a sheet, blank or from a preset. Troops and ships go straight on the map.
 */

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
import type { FieldValues } from "../ruleFields/fieldValues";
import { ActorFields, type ActorTraits } from "./ActorFields";
import { PresetGallery, PresetPortrait, portraitFile } from "./PresetGallery";
import { checkCount, startPlacing } from "./placeOnMap";

/**
 * The side of the last troop or ship created, which the next starts with: an army is made a troop
 * at a time.
 */
let lastSide: Pick<ActorTraits, "owner" | "team" | "sharing" | "colour"> | undefined;

function blankTraits(kind: SheetKind): ActorTraits {
  const { owner, team } = lastSide ?? {};
  const sideExists =
    (!owner || players.value.some(({ seat }) => seat === owner)) && (!team || teamById(team));
  return {
    name: "",
    picture: null,
    colour: "",
    size: 1,
    owner: null,
    team: null,
    sharing: isGm.value ? "owner" : "team",
    ...(kind.deploys && sideExists && lastSide),
  };
}

function NewActorDialog({ kind }: { kind: SheetKind }) {
  const draft = useDraft(blankTraits(kind));
  const start = useDraft({ preset: null as PresetView | null, count: 1, crew: {} as FieldValues });
  const { preset, count, crew } = start.values;
  const offersPresets = isGm.value && kind.presets.length > 0;
  const placesOnMap = isGm.value && kind.deploys && scene.value !== null;
  const { answer } = useQuery("preset.pictures", offersPresets ? { kind: kind.key } : null);
  const defaultName = preset ? w(`preset.${preset.key}`) : "";

  function choose(preset: PresetView | null): void {
    start.set({ preset });
    draft.set({ size: preset?.size ?? 1 });
  }
  /** Fills a crew field. A ship takes its pilot's side, and a troop its leader's. */
  function assignCrew(key: string, id: FieldValues[string]): void {
    start.set({ crew: { ...crew, [key]: id } });
    const member = view.actors.value[String(id)];
    if (!member) return;
    const { owner, team, sharing, colour } = member;
    draft.set({ owner, team, sharing, colour });
  }
  async function presetPicture(name: string): Promise<string | null> {
    if (!preset) return null;
    const gallery = answer ?? (await query("preset.pictures", { kind: kind.key }));
    return (await uploadPicture(portraitFile(name, gallery.pictures[preset.key] ?? ""))).picture;
  }
  async function create(): Promise<void> {
    if (placesOnMap && preset) checkCount(count, 0);
    const { owner, team, sharing, colour, size } = draft.values;
    const name = draft.values.name.trim() || defaultName;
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
    if (placesOnMap && preset && count) startPlacing(id, { count, linked: count === 1 });
    else showSheet(id);
  }
  const crewFields =
    isGm.value && kind.deploys ? kind.fields.filter(({ type }) => type === "actor") : [];
  return (
    <FormDialog
      title={t("actor.new", { kind: w(`sheet.${kind.key}`) })}
      action={t("create")}
      wide
      run={create}
    >
      {offersPresets && (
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
        placeholder={defaultName}
        portrait={preset && <PresetPortrait webp={answer?.pictures[preset.key]} />}
      >
        {(crewFields.length > 0 || placesOnMap) && (
          <div class="row">
            {crewFields.map((field) => (
              <FieldControl
                key={field.key}
                field={field}
                value={crew[field.key] ?? null}
                onChange={(id) => assignCrew(field.key, id)}
              />
            ))}
            {placesOnMap && preset && (
              <NumberField label={t("placing.count")} {...start.bind("count")} />
            )}
          </div>
        )}
      </ActorFields>
    </FormDialog>
  );
}

export const newActor = (kind: SheetKind) => openDialog(<NewActorDialog kind={kind} />);
