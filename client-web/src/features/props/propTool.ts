/** The map tool that selects, moves, resizes and turns props. */

import { Armchair } from "lucide";
import { movedBy } from "../../geometry/points";
import { handleObjectKey, selectOnClick } from "../../map/objectSelection";
import type { MapTool } from "../../state/kit";
import {
  changeProps,
  dragProps,
  duplicateProps,
  editableProps,
  propAt,
  removeProps,
} from "./editing";
import { PropToolbar } from "./PropToolbar";
import { sceneProps, selectedProps } from "./sceneProps";

export const propTool: MapTool = {
  name: "props",
  icon: Armchair,
  label: "tool.props",
  shortcut: "o",
  forGm: true,
  Options: PropToolbar,
  drag: dragProps,
  click: (at, { shiftKey }) => selectOnClick(propAt(at), shiftKey),
  key(event) {
    const among = { all: sceneProps.value, selected: selectedProps.value };
    const duplicating = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "d";
    if (duplicating) void duplicateProps(among.selected);
    return (
      duplicating ||
      handleObjectKey(event, among, {
        move: (offset) => changeProps(movedBy(editableProps(among.selected), offset)),
        remove: () => removeProps(among.selected),
      })
    );
  },
};
