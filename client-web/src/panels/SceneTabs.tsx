import { Cast, Eye, EyeOff, FileUp, Grid3x3, Plus, Settings2, UserPlus } from "lucide";
import { useRef } from "preact/hooks";
import { chooseMap } from "../dialogs/ImportDialog";
import { showInvitations } from "../dialogs/InviteDialog";
import { editScene, newScene } from "../dialogs/SceneDialog";
import { formatDistance, t } from "../i18n";
import { keyring } from "../net/keyring";
import type { SceneView } from "../net/protocol";
import { activeScene, chosenScene, scene, scenes } from "../state/desk";
import { command, isGm, presence } from "../state/session";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Logo } from "../ui/Logo";
import { openMenu } from "../ui/Menu";
import { attempt } from "../ui/toasts";

function GmTabs() {
  const adder = useRef<HTMLSpanElement>(null);
  const shown = scene.value;
  function add(): void {
    const { left = 0, bottom = 0 } = adder.current?.getBoundingClientRect() ?? {};
    openMenu({ x: left, y: bottom + 8 }, [
      { icon: FileUp, label: t("scene.import"), run: chooseMap },
      { icon: Grid3x3, label: t("scene.blank"), run: newScene },
    ]);
  }
  return (
    <nav class="scenes" aria-label={t("scenes")}>
      <div class="tabs">
        {scenes.value.map(({ id, name }) => (
          <button
            key={id}
            type="button"
            aria-current={id === shown?.id}
            title={t(id === activeScene.value ? "scene.active" : "scene.unseen")}
            onClick={() => (chosenScene.value = id)}
          >
            <Icon icon={id === activeScene.value ? Cast : EyeOff} />
            <span>{name}</span>
          </button>
        ))}
      </div>
      {shown && (
        <Button icon={Settings2} label={t("scene.settings")} onClick={() => editScene(shown)} />
      )}
      <span ref={adder}>
        <Button icon={Plus} label={t("scene.new")} onClick={add} />
      </span>
    </nav>
  );
}

function Company() {
  const here = presence.value?.people.filter((person) => person.here) ?? [];
  const watching = presence.value?.spectators ?? 0;
  return (
    <div class="company floating">
      <ul aria-label={t("people.here")}>
        {here.map(({ seat, name, colour }) => (
          <li key={seat} title={name}>
            <Avatar name={name} colour={colour} />
            <span class="unseen">{name}</span>
          </li>
        ))}
      </ul>
      {watching > 0 && (
        <span class="watching" title={t("people.watching", { count: watching })}>
          <Icon icon={Eye} />
          {watching}
        </span>
      )}
      {isGm.value && (
        <Button icon={UserPlus} look="primary" onClick={showInvitations}>
          <span class="wide-only">{t("invite.button")}</span>
        </Button>
      )}
    </div>
  );
}

export function SceneTabs() {
  const shown = scene.value;
  return (
    <header class="top">
      <div class="bar floating">
        {keyring.get("host") ? (
          <a href="#lobby" class="home" aria-label={t("lobby.back")} data-tip={t("lobby.back")}>
            <Logo />
          </a>
        ) : (
          <Logo />
        )}
        <h1 class={isGm.value ? "unseen" : ""}>{presence.value?.world ?? "Tabard"}</h1>
        {isGm.value ? <GmTabs /> : shown && <span class="scene-name">{shown.name}</span>}
      </div>
      <Company />
    </header>
  );
}

/** The scale, and for a GM a reminder when the players are not looking at this scene. */
export function SceneNotes({ scene: { id, distance, unit } }: { scene: SceneView }) {
  return (
    <>
      {isGm.value && id !== activeScene.value && (
        <div class="backstage floating">
          <Icon icon={EyeOff} />
          {t("scene.unseen")}
          <Button
            icon={Cast}
            look="primary"
            onClick={() => attempt(command("scene.activate", { id }))}
          >
            {t("scene.activate")}
          </Button>
        </div>
      )}
      <span class="scale">{t("scene.cell", { distance: formatDistance(distance, unit) })}</span>
    </>
  );
}
