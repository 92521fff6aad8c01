/** The hotbar's row of buttons, which can be pressed, edited and dragged to another place. */

import { useSignal } from "@preact/signals";
import { Check, Grid2x2Plus, Plus, TriangleAlert } from "lucide";
import { t } from "../../i18n";
import { command } from "../../net/server";
import { isPlaying } from "../../state/session";
import { Button } from "../../ui/Button";
import { dropHandlers } from "../../ui/dropTargets";
import { Icon } from "../../ui/Icon";
import { GLYPHS } from "../../ui/ruleSystemIcons";
import { attempt } from "../../ui/toasts";
import { editSlot } from "./SlotDialog";
import { activateSlot, hotbarSlots, keyOfPlace, SLOT_PLACES, slotFault } from "./slots";

const SLOT_DRAG = "application/x-tabard-slot";

function HotbarSlot({ place, arranging }: { place: number; arranging: boolean }) {
  const [slot, key] = [hotbarSlots.value.get(place), keyOfPlace(place)];
  const fault = slot && slotFault(slot);
  const name = slot && (arranging ? t("hotbar.edit", { name: slot.label }) : slot.label);
  function drop(data: string): void {
    const from = Number(data);
    if (from !== place) void attempt(command("hotbar.move", { place: from, to: place }));
  }
  return (
    <button
      type="button"
      class="hotbar-slot"
      style={{ "--seat": slot?.colour }}
      data-key={key}
      data-state={fault ? "broken" : slot ? "filled" : "empty"}
      aria-label={name ?? t("hotbar.empty", { key })}
      aria-keyshortcuts={slot && key}
      title={fault ?? slot?.label}
      draggable={Boolean(slot)}
      onClick={() => (slot && !arranging ? activateSlot(slot) : editSlot(place))}
      onContextMenu={(event) => {
        event.preventDefault();
        editSlot(place);
      }}
      onDragStart={(event) => event.dataTransfer?.setData(SLOT_DRAG, String(place))}
      {...dropHandlers(SLOT_DRAG, drop)}
    >
      <Icon icon={fault ? TriangleAlert : slot ? GLYPHS[slot.glyph] : Plus} />
      {slot && <span>{slot.label}</span>}
    </button>
  );
}

/** Shows only the slots that hold something, until it is opened to be arranged. */
export function Hotbar() {
  const arranging = useSignal(false);
  if (!isPlaying.value) return null;
  const places = SLOT_PLACES.filter((place) => arranging.value || hotbarSlots.value.has(place));
  return (
    <section class="hotbar floating" aria-label={t("hotbar")}>
      {arranging.value && <small>{t("hotbar.arranging")}</small>}
      {places.length > 0 && (
        <div data-arranging={arranging.value}>
          {places.map((place) => (
            <HotbarSlot key={place} place={place} arranging={arranging.value} />
          ))}
        </div>
      )}
      <Button
        icon={arranging.value ? Check : Grid2x2Plus}
        label={t("hotbar.arrange")}
        pressed={arranging.value}
        onClick={() => (arranging.value = !arranging.value)}
      />
    </section>
  );
}
