import { Eye, UserPlus } from "lucide";
import { SceneTabs } from "../../features/scenes/SceneTabs";
import { showInvitations } from "../../features/seats/InviteDialog";
import { TimelineButton } from "../../features/timeline/UndoAndReplayButtons";
import { t } from "../../i18n";
import { browserStorage } from "../../net/browserStorage";
import { scene } from "../../state/currentScene";
import { Slot } from "../../state/Slot";
import { isGm, presence } from "../../state/session";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { Logo } from "../../ui/Logo";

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
          <span aria-hidden="true">{watching}</span>
          <span class="unseen">{t("people.watching", { count: watching })}</span>
        </span>
      )}
      <Slot name="Buttons" />
      <TimelineButton named />
      {isGm.value && (
        <Button icon={UserPlus} look="primary" onClick={showInvitations}>
          <span class="wide-only">{t("invite.button")}</span>
        </Button>
      )}
    </div>
  );
}

export function TopBar() {
  const shown = scene.value;
  return (
    <header class="top">
      <div class="bar floating">
        {browserStorage.get("host") ? (
          <a href="#lobby" class="home" aria-label={t("lobby.back")} data-tip={t("lobby.back")}>
            <Logo />
          </a>
        ) : (
          <Logo />
        )}
        <h1 class={isGm.value ? "unseen" : ""}>{presence.value?.world ?? "Tabard"}</h1>
        {isGm.value ? <SceneTabs /> : shown && <span class="scene-name">{shown.name}</span>}
      </div>
      <Company />
    </header>
  );
}
