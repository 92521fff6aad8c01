/** Scenes: their tabs and settings, and which players see which. */

import { registerKit } from "../../state/registry";
import { SceneBanner, SceneNotices } from "./SceneNotices";
import { SceneTitle } from "./SceneTabs";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({ Title: SceneTitle, Banner: SceneBanner, Status: SceneNotices });
