/** Registers the rule forms, which take a rule system's actions and answer its prompts. */

import { registerKit } from "../../state/registry";
import { actingTokens } from "../../state/selection";
import { AimingNote } from "./AimingNote";
import { aiming, dropIntent, intent, startAiming, stopAiming } from "./actionInProgress";
import { FormDock } from "./FormDock";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  key(name) {
    if (name === "t") (aiming.value || !actingTokens.value.length ? stopAiming : startAiming)();
    else if (name === "escape" && aiming.value) stopAiming();
    else if (name === "escape" && intent.value) dropIntent();
    else return false;
    return true;
  },
  Status: AimingNote,
  Dock: FormDock,
});
