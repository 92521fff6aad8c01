/** Pins: markers on the map, which can open a note. */

import { MapPin } from "lucide";
import { registerKit } from "../../state/registry";
import {
  canOpenPin,
  dragPin,
  editPinAt,
  NOTE_DRAG,
  openPin,
  PinHint,
  pinActions,
  pinAt,
  pinNote,
} from "./editing";
import { PinOverlay } from "./PinOverlay";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  tools: [
    {
      name: "pins",
      icon: MapPin,
      label: "tool.pins",
      shortcut: "n",
      forGm: true,
      drag: dragPin,
      click: editPinAt,
      Options: PinHint,
    },
  ],
  Overlay: PinOverlay,
  click(at) {
    const pin = pinAt(at);
    if (pin) openPin(pin);
    return canOpenPin(pin);
  },
  hasHandle: (at) => canOpenPin(pinAt(at)),
  actions: pinActions,
  drops: { [NOTE_DRAG]: pinNote },
});
