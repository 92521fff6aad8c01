import { UserPlus } from "lucide";
import { showInvitations } from "../dialogs/InviteDialog";
import { t } from "../i18n";
import { cursorShared } from "../state/desk";
import { connection, isGm, isPlaying, me, presence } from "../state/session";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/Button";
import { Switch } from "../ui/fields";
import { LanguageSwitch } from "../ui/LanguageSwitch";

export function People() {
  const { world, people = [], spectators } = presence.value ?? {};
  const online = connection.status.value === "online";
  return (
    <section class="panel">
      <h2>{world}</h2>
      <ul class="entries">
        {people.map(({ seat, name, colour, role, here }) => (
          <li key={seat} class={here && online ? "here" : "away"}>
            <div class="entry">
              <Avatar name={name} colour={colour} />
              <span class="about">
                <strong>{name}</strong>
                <small>
                  {t(`role.${role}`)}
                  {seat === me.value?.seat && ` · ${t("people.you")}`}
                </small>
              </span>
              {online && <small class="state">{t(here ? "people.isHere" : "people.isAway")}</small>}
            </div>
          </li>
        ))}
      </ul>
      {spectators ? <p class="hint">{t("people.watching", { count: spectators })}</p> : null}
      {isGm.value && (
        <Button icon={UserPlus} onClick={showInvitations}>
          {t("invite.title")}
        </Button>
      )}
      <h2>{t("people.screen")}</h2>
      <LanguageSwitch />
      {isPlaying.value && (
        <Switch
          label={t("people.cursor")}
          value={cursorShared.value}
          onChange={(value) => (cursorShared.value = value)}
        />
      )}
    </section>
  );
}
