/** The dialog that lists the keyboard shortcuts, touch gestures and chat commands. */
import { t } from "../../i18n";
import { kits } from "../../state/registry";
import { isGm, isParticipant } from "../../state/session";
import { openDialog, ReadingDialog } from "../../ui/Dialog";
import { coarsePointer } from "../../ui/mediaQueries";

const CAMERA_KEYS = ["pan", "zoom", "fit"] as const;
const PLAYER_KEYS = [
  "box",
  "free",
  "step",
  "turn",
  "edit",
  "menu",
  "target",
  "delete",
  "ping",
] as const;
const TOUCH_GESTURES = ["pan", "zoom", "move", "target", "menu", "door", "ping"] as const;
const GM_KEYS = ["hide", "copy"] as const;
const UNDO_KEYS = ["undo", "redo"] as const;
const REPLAY_KEYS = ["timeline", "play", "frame", "landmark", "present"] as const;
const CHAT_KEYS = [
  "write",
  "roll",
  "gmroll",
  "blindroll",
  "selfroll",
  "inline",
  "whisper",
  "reply",
  "team",
  "emote",
  "ic",
  "recall",
] as const;

export const showShortcuts = () => openDialog(<ShortcutsDialog />);

/** Lists shortcuts under a title. Each text is the gesture, a line break, and what it does. */
function ShortcutList({ title, texts }: { title: string; texts: string[] }) {
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {texts
          .map((text) => text.split("\n"))
          .map(([gesture, effect]) => (
            <div key={gesture}>
              <dt>{effect}</dt>
              <dd>
                <kbd>{gesture}</kbd>
              </dd>
            </div>
          ))}
      </dl>
    </section>
  );
}

function ShortcutsDialog() {
  const map = [
    ...CAMERA_KEYS,
    ...(isParticipant.value ? PLAYER_KEYS : []),
    ...(isGm.value ? GM_KEYS : []),
  ];
  const history = [...(isParticipant.value ? UNDO_KEYS : []), ...REPLAY_KEYS];
  const touches = TOUCH_GESTURES.slice(0, isParticipant.value ? undefined : 2);
  const tools = kits.flatMap((kit) => kit.shortcuts?.() ?? []);
  return (
    <ReadingDialog title={t("keys.title")} wide look="shortcuts">
      {coarsePointer.matches && (
        <ShortcutList title={t("touch.title")} texts={touches.map((name) => t(`touch.${name}`))} />
      )}
      <ShortcutList title={t("map.label")} texts={map.map((name) => t(`keys.${name}`))} />
      {isParticipant.value && (
        <ShortcutList title={t("tab.chat")} texts={CHAT_KEYS.map((name) => t(`keys.${name}`))} />
      )}
      {tools.length > 0 && <ShortcutList title={t("tools")} texts={tools} />}
      <ShortcutList title={t("tab.history")} texts={history.map((name) => t(`keys.${name}`))} />
    </ReadingDialog>
  );
}
