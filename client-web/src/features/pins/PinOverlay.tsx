/** Pins are elements above the canvas, so they stay sharp and the keyboard reaches them. */

import { computed } from "@preact/signals";
import { EyeOff } from "lucide";
import { t } from "../../i18n";
import { camera, centreOn, isInSight, zoom } from "../../map/camera";
import type { PinView } from "../../net/protocol";
import { Icon } from "../../ui/Icon";
import { labelOf, openPin, opens, PIN_ICONS, pinsHere, shownPin } from "./editing";

/** Below this zoom, labels would cover more map than they explain. */
const LABELLED_FROM = 12;

const origin = computed(() => `translate: ${camera.value.x}px ${camera.value.y}px`);

function Pin({ pin }: { pin: PinView }) {
  const { x, y } = shownPin(pin);
  const label = labelOf(pin);
  const spoken = label || t(`pin.icon.${pin.icon}`);
  return (
    <button
      type="button"
      class={`map-pin ${pin.hidden ? "concealed" : ""}`}
      style={{ translate: `${x * zoom.value}px ${y * zoom.value}px`, "--seat": pin.colour }}
      aria-label={t(pin.hidden ? "pin.named.hidden" : "pin.named", { name: spoken })}
      aria-disabled={!opens(pin)}
      onFocus={() => isInSight(pin) || centreOn(pin)}
      onClick={() => openPin(pin)}
    >
      <i>
        <Icon icon={PIN_ICONS[pin.icon]} />
      </i>
      {(label || pin.hidden) && zoom.value >= LABELLED_FROM && (
        <span>
          {pin.hidden && <Icon icon={EyeOff} />}
          {label}
        </span>
      )}
    </button>
  );
}

export function PinOverlay() {
  const pins = pinsHere();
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
