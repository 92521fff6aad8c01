/** Registers the tokens feature, which draws, moves and edits tokens. */

import { CircleDot } from "lucide";
import { registerKit } from "../../state/registry";
import { SelectionBar } from "./SelectionBar";
import { tokenKey } from "./shortcuts";
import { TokenLayer } from "./TokenLayer";
import { TokenList } from "./TokenList";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  tab: { name: "tokens", icon: CircleDot, label: "tab.tokens", Panel: TokenList },
  layers: () => ({ tokens: new TokenLayer() }),
  key: tokenKey,
  Status: SelectionBar,
});
