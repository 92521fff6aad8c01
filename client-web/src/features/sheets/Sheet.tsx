/** An actor's sheet, laid out as its rule system says. Each field is saved as it is left. */

import { FileDown, LibraryBig, MapPinPlus, Save, Settings2, X } from "lucide";
import { useEffect, useId, useRef } from "preact/hooks";
import { t } from "../../i18n";
import { w } from "../../i18n/ruleSystemText";
import { draftNames } from "../../net/draftStorage";
import type { ActorView } from "../../net/protocol";
import { command } from "../../net/server";
import { scene } from "../../state/currentScene";
import { missingSystem, sheetKind } from "../../state/ruleSystem";
import { isPlaying, isPlayingAsGm, personAt } from "../../state/session";
import { controlsSeat } from "../../state/teams";
import { closeSheet, openSheet, showSheet } from "../../state/uiState";
import { useQuery } from "../../state/useQuery";
import { view } from "../../state/view";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { FIELD_DRAFT_PREFIX } from "../../ui/fieldDrafts";
import { MenuButton } from "../../ui/Menu";
import { Notice } from "../../ui/Notice";
import { attempt } from "../../ui/toasts";
import { exportCharacter } from "../characterFiles/importAndExport";
import { takingDrops } from "../library/addToWorld";
import { hasLibrary, keepActor } from "../library/contents";
import { FieldControl } from "../ruleFields/FieldControl";
import { blankField, type Scalar } from "../ruleFields/fieldValues";
import { conditionName } from "../tokens/conditions";
import { editActor } from "./ActorDialog";
import { subjectOf } from "./permissions";
import { askToPlace, PlacementBanner } from "./placeOnMap";
import { SheetSection } from "./SheetSection";

function Notes({ actor, field }: { actor: ActorView; field: "notes" | "gm_notes" }) {
  const text = actor[field];
  const editable = controlsSeat(actor.owner);
  if (text === null || !(text || editable)) return null;
  const save = (typed: Scalar) =>
    attempt(command("actor.update", { id: actor.id, [field]: typed }));
  return (
    <div class={`box ${field}`}>
      {editable ? (
        <FieldControl
          lazy
          field={blankField(field, "notes")}
          record={`${actor.id}.sheet`}
          label={t(`sheet.${field}`)}
          value={text}
          onChange={save}
        />
      ) : (
        <>
          <h3>{t(`sheet.${field}`)}</h3>
          <p>{text}</p>
        </>
      )}
    </div>
  );
}

function Keeping({ actor }: { actor: ActorView }) {
  const file = { icon: FileDown, label: t("character.export"), run: () => exportCharacter(actor) };
  if (!hasLibrary()) return <Button icon={file.icon} label={file.label} onClick={file.run} />;
  const keep = { icon: LibraryBig, label: t("library.save"), run: () => attempt(keepActor(actor)) };
  return <MenuButton icon={Save} label={t("character.keep")} actions={[keep, file]} />;
}

function Paper({ actor }: { actor: ActorView }) {
  const heading = useId();
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => element.current?.focus(), []);
  const kind = sheetKind(actor.kind);
  const { answer } = useQuery("action.offers", controlsSeat(actor.owner) ? subjectOf(actor) : null);
  const about = [
    kind && w(`sheet.${kind.key}`),
    personAt(actor.owner)?.name,
    actor.token && t("sheet.copy"),
    ...actor.statuses.map(conditionName),
  ];
  function key(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key !== "Escape") return;
    // Leaving the field first saves what was typed in it.
    element.current?.focus();
    closeSheet();
  }
  return (
    <div
      ref={element}
      class="sheet floating"
      role="dialog"
      aria-labelledby={heading}
      tabIndex={-1}
      onKeyDown={key}
      {...takingDrops(actor)}
    >
      <div class="title">
        <Avatar name={actor.name} colour={actor.colour} picture={actor.picture} />
        <div class="about">
          <h2 id={heading}>{actor.name}</h2>
          <small>{about.filter(Boolean).join(" · ")}</small>
        </div>
        {isPlayingAsGm.value && scene.value && !actor.token && (
          <Button icon={MapPinPlus} label={t("actor.place")} onClick={() => askToPlace(actor)} />
        )}
        {isPlaying.value && kind && <Keeping actor={actor} />}
        {controlsSeat(actor.owner) && (
          <Button icon={Settings2} label={t("actor.edit")} onClick={() => editActor(actor)} />
        )}
        <Button icon={X} label={t("close")} onClick={closeSheet} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="boxes" tabIndex={0}>
        {!kind && (
          <Notice tone="warning">
            {t("sheet.unreadable", { name: missingSystem.value ?? "" })}
          </Notice>
        )}
        {kind?.layout
          .filter((group) => !(group.npcs_only && actor.owner))
          .map((group) => (
            <SheetSection
              key={group.key}
              actor={actor}
              kind={kind}
              group={group}
              offers={answer?.offers ?? []}
            />
          ))}
        <Notes actor={actor} field="notes" />
        <Notes actor={actor} field="gm_notes" />
      </div>
    </div>
  );
}

/** Opens the sheet on which something was being typed when the page was left. */
function resumeTyping(): void {
  const ids = draftNames(FIELD_DRAFT_PREFIX).map((name) => name.split(".")[1] ?? "");
  showSheet(openSheet.value ?? ids.find((id) => id in view.actors.value) ?? null);
}

export function Sheet() {
  useEffect(resumeTyping, []);
  const actor = view.actors.value[openSheet.value ?? ""];
  return actor ? <Paper key={actor.id} actor={actor} /> : <PlacementBanner />;
}
