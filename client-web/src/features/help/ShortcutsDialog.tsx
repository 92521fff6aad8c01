import { t } from "../../i18n";
import { kits } from "../../state/registry";
import { isGm, isParticipant } from "../../state/session";
import { openDialog, ReadingDialog } from "../../ui/Dialog";
import { coarsePointer } from "../../ui/mediaQueries";

const LOOKING = ["pan", "zoom", "fit"] as const;
const PLAYING = [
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
const TOUCHING = ["pan", "zoom", "move", "target", "menu", "door", "ping"] as const;
const MASTERING = ["hide", "copy"] as const;
const UNDOING = ["undo", "redo"] as const;
const REPLAYING = ["timeline", "play", "frame", "landmark", "present"] as const;
const CHAT = [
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

/** Each text is the gesture, a line break, and what it does. */
function List({ title, texts }: { title: string; texts: string[] }) {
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
    ...LOOKING,
    ...(isParticipant.value ? PLAYING : []),
    ...(isGm.value ? MASTERING : []),
  ];
  const history = [...(isParticipant.value ? UNDOING : []), ...REPLAYING];
  const touches = TOUCHING.slice(0, isParticipant.value ? undefined : 2);
  const tools = kits.flatMap((kit) => kit.shortcuts?.() ?? []);
  return (
    <ReadingDialog title={t("keys.title")} wide look="shortcuts">
      {coarsePointer.matches && (
        <List title={t("touch.title")} texts={touches.map((name) => t(`touch.${name}`))} />
      )}
      <List title={t("map.label")} texts={map.map((name) => t(`keys.${name}`))} />
      {isParticipant.value && (
        <List title={t("tab.chat")} texts={CHAT.map((name) => t(`keys.${name}`))} />
      )}
      {tools.length > 0 && <List title={t("tools")} texts={tools} />}
      <List title={t("tab.history")} texts={history.map((name) => t(`keys.${name}`))} />
    </ReadingDialog>
  );
}
