/** The top bar: the world's name, the people online, and the features' buttons. */

import { Eye } from "lucide";
import { t } from "../../i18n";
import { browserStorage } from "../../net/browserStorage";
import { Slot } from "../../state/Slot";
import { isGm, presence } from "../../state/session";
import { Avatar } from "../../ui/Avatar";
import { Icon } from "../../ui/Icon";
import { Logo } from "../../ui/Logo";

function PeopleOnline() {
  const here = presence.value?.people.filter((person) => person.here) ?? [];
  const watching = presence.value?.spectators ?? 0;
  return (
    <div class="people-online floating">
      <ul aria-label={t("people.here")}>
        {here.map(({ seat, name, colour }) => (
          <li key={seat} title={name}>
            <Avatar name={name} colour={colour} />
            <span class="sr-only">{name}</span>
          </li>
        ))}
      </ul>
      {watching > 0 && (
        <span class="watching" title={t("people.watching", { count: watching })}>
          <Icon icon={Eye} />
          <span aria-hidden="true">{watching}</span>
          <span class="sr-only">{t("people.watching", { count: watching })}</span>
        </span>
      )}
      <Slot name="Buttons" />
    </div>
  );
}

export function TopBar() {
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
        <h1 class={isGm.value ? "sr-only" : ""}>{presence.value?.world ?? "Tabard"}</h1>
        <Slot name="Title" />
      </div>
      <PeopleOnline />
    </header>
  );
}
