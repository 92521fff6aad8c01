/** The map tool that selects, moves, resizes and turns props. */
import { Armchair } from "lucide";
import { handleKey, pick, shifted } from "../../map/objectSelection";
import type { MapTool } from "../../state/kit";
import { changeProps, duplicateProps, handling, loose, propAt, removeProps } from "./editing";
import { PropToolbar } from "./PropToolbar";
import { chosenProps, props } from "./sceneProps";

export const propTool: MapTool = {
  name: "props",
  icon: Armchair,
  label: "tool.props",
  shortcut: "o",
  forGm: true,
  Options: PropToolbar,
  stroke: handling,
  click: (at, { shiftKey }) => pick(propAt(at), shiftKey),
  key(event) {
    const among = { all: props.value, chosen: chosenProps.value };
    const duplicating = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "d";
    if (duplicating) void duplicateProps(among.chosen);
    return (
      duplicating ||
      handleKey(event, among, {
        move: (way) => changeProps(shifted(loose(among.chosen), way)),
        remove: () => removeProps(among.chosen),
      })
    );
  },
};
