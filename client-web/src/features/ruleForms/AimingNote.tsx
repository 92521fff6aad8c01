/** Says that the next click on the map picks a target. */

import { t } from "../../i18n";
import { aiming } from "./actionInProgress";

export const AimingNote = () => (aiming.value ? <p class="note">{t("action.aiming")}</p> : null);
