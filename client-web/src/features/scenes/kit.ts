/** Scenes: their tabs and settings, and which players see which. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";
import { SceneBanner, SceneNotices } from "./SceneNotices";
import { SceneTitle } from "./SceneTabs";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    scenes: typeof words;
  }
}

registerKit({ words, Title: SceneTitle, Banner: SceneBanner, Status: SceneNotices });
