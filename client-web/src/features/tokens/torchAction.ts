/** The menu entry that lights or puts out a torch. A token's dialog has the other lights. */

import { FlameKindling, LightbulbOff } from "lucide";
import { t } from "../../i18n";
import { scene } from "../../state/currentScene";
import { movableSelection } from "../../state/selection";
import { isPlayingAsGm } from "../../state/session";
import type { MenuItem } from "../../ui/Menu";
import { LIGHT_PRESETS } from "../lights/editing";
import { updateSelection } from "./editing";

const { bright, dim, colour } = LIGHT_PRESETS.torch.emission;
const TORCH = { light_bright: bright, light_dim: dim, light_colour: colour };
const isLit = (token: typeof TORCH) => token.light_bright > 0 || token.light_dim > 0;

export function torchAction(): MenuItem | false {
  if (!isPlayingAsGm.value || !scene.value?.darkness) return false;
  const lit = movableSelection.value.every(isLit);
  return {
    icon: lit ? LightbulbOff : FlameKindling,
    label: t(lit ? "light.putOut" : "light.giveTorch"),
    run: () =>
      updateSelection((token) =>
        lit ? { light_bright: 0, light_dim: 0 } : isLit(token) ? {} : TORCH,
      ),
  };
}
