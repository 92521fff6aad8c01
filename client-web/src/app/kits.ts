/**
 * The list of features. Their order is that of their tabs, tools, menu lines and styles, and
 * that in which they are offered a key or a dropped file.
 */

import "../features/dice/kit";
import "../features/chat/kit";
import "../features/ruleCards/kit";
import "../features/ruleMarks/kit";
import "../features/ruleFields/kit";
import "../features/ruleSettings/kit";
import "../features/gameClock/kit";
import "../features/combat/kit";
import "../features/sheets/kit";
import "../features/scenes/kit";
import "../features/vision/kit";
import "../features/walls/kit";
import "../features/lights/kit";
import "../features/fog/kit";
import "../features/gmControls/kit";
import "../features/ruler/kit";
import "../features/templates/kit";
import "../features/grid/kit";
import "../features/cursors/kit";
import "../features/drawings/kit";
import "../features/props/kit";
import "../features/journalPages/kit";
import "../features/notes/kit";
import "../features/rollTables/kit";
import "../features/journal/kit";
import "../features/pins/kit";
import "../features/hotbar/kit";
import "../features/sounds/kit";
import "../features/characterFiles/kit";
import "../features/library/kit";
import "../features/ruleForms/kit";
import "../features/tokens/kit";
import "../features/mapFiles/kit";
import "../features/fileDrops/kit";
import "../features/replay/kit";
import "../features/undo/kit";
import "../features/history/kit";
import "../features/timeline/kit";
import "../features/forks/kit";
import "../features/recaps/kit";
import "../features/erasure/kit";
import "../features/teams/kit";
import "../features/seats/kit";
import "../features/broadcast/kit";
import "../features/help/kit";
