/** Rule marks: the arrows, shots and labels that a rule system draws on the map. */

import { registerKit } from "../../state/registry";
import { RuleMarks } from "./RuleMarks";
import { flashMarks } from "./temporaryMarks";

import "./style.css";

registerKit({
  onNewMessages: (added) => flashMarks(added.flatMap(({ card }) => card?.marks ?? [])),
  Markers: RuleMarks,
});
