/**
 * Shows pins as elements above the canvas, so that they stay sharp and the keyboard reaches them.
 */

import { computed } from "@preact/signals";
import { EyeOff } from "lucide";
import { t } from "../../i18n";
import { camera, centreOn, isInView, zoom } from "../../map/camera";
import type { PinView } from "../../net/protocol";
import { Icon } from "../../ui/Icon";
import { canOpenPin, openPin, PIN_ICONS, pinLabel, scenePins, shownPin } from "./editing";

/** Below this zoom, labels would cover more map than they explain. */
const MIN_LABELLED_ZOOM = 12;

const origin = computed(() => `translate: ${camera.value.x}px ${camera.value.y}px`);

function Pin({ pin }: { pin: PinView }) {
  const { x, y } = shownPin(pin);
  const label = pinLabel(pin);
  const spoken = label || t(`pin.icon.${pin.icon}`);
  return (
    <button
      type="button"
      class={`map-pin ${pin.hidden ? "hidden-pin" : ""}`}
      style={{ translate: `${x * zoom.value}px ${y * zoom.value}px`, "--seat": pin.colour }}
      aria-label={t(pin.hidden ? "pin.named.hidden" : "pin.named", { name: spoken })}
      aria-disabled={!canOpenPin(pin)}
      onFocus={() => isInView(pin) || centreOn(pin)}
      onClick={() => openPin(pin)}
    >
      <i>
        <Icon icon={PIN_ICONS[pin.icon]} />
      </i>
      {(label || pin.hidden) && zoom.value >= MIN_LABELLED_ZOOM && (
        <span>
          {pin.hidden && <Icon icon={EyeOff} />}
          {label}
        </span>
      )}
    </button>
  );
}

export function PinOverlay() {
  const pins = scenePins();
  if (!pins.length) return null;
  return (
    <div class="map-pins">
      <div style={origin}>
        {pins.map((pin) => (
          <Pin key={pin.id} pin={pin} />
        ))}
      </div>
    </div>
  );
}
