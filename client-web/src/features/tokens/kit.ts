/** Registers the tokens feature, which draws, moves and edits tokens. */

import { CircleDot } from "lucide";
import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";
import { SelectionBar } from "./SelectionBar";
import { tokenKey } from "./shortcuts";
import { TokenLayer } from "./TokenLayer";
import { TokenList } from "./TokenList";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    tokens: typeof words;
  }
}

registerKit({
  words,
  tab: { name: "tokens", icon: CircleDot, label: "tab.tokens", Panel: TokenList },
  layers: () => ({ tokens: new TokenLayer() }),
  key: tokenKey,
  Status: SelectionBar,
});
