/** The game clock: the time in the story, which a GM moves on. */

import { registerKit } from "../../state/registry";
import { GameClock } from "./GameClock";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({ Banner: GameClock });
