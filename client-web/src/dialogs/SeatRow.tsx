import { useSignal } from "@preact/signals";
import { Link, List, Pencil, Trash2, Unlink } from "lucide";
import { formatDate, t } from "../i18n";
import type { SeatInfo } from "../net/protocol";
import { me } from "../state/session";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/Button";
import { confirmAction } from "../ui/Confirm";
import { attempt } from "../ui/toasts";
import { askNewName } from "./NameDialog";

interface Props {
  seat: SeatInfo;
  /** The link that this page came in by. */
  ownLink: string | undefined;
  change: (method: "POST" | "PATCH" | "DELETE", path: string, body?: object) => Promise<unknown>;
}

export function SeatRow({ seat, ownLink, change }: Props) {
  const unfolded = useSignal(false);
  const { id, name, links } = seat;
  const mine = id === me.value?.seat;
  const rename = () => askNewName(name, (name) => change("PATCH", `seats/${id}`, { name }));
  const remove = () =>
    confirmAction({
      title: t("invite.remove", { name }),
      text: t("invite.removeWarning"),
      action: t("invite.removeAction"),
      run: () => change("DELETE", `seats/${id}`),
    });
  return (
    <li>
      <div class="entry">
        <Avatar name={name} colour={seat.colour} />
        <span class="about">
          <strong>{name}</strong>
          <small>
            {t(`role.${seat.role}`)} ·{" "}
            {links.length ? t("invite.links", { count: links.length }) : t("invite.noLink")}
            {mine && ` · ${t("people.you")}`}
          </small>
        </span>
      </div>
      <div class="actions">
        <Button icon={Link} onClick={() => attempt(change("POST", `seats/${id}/links`))}>
          {t("invite.copy")}
        </Button>
        <Button
          icon={List}
          label={t("invite.manage")}
          pressed={unfolded.value && links.length > 0}
          disabled={!links.length}
          onClick={() => (unfolded.value = !unfolded.value)}
        />
        <Button icon={Pencil} label={t("renameNamed", { name })} onClick={rename} />
        <Button
          icon={Trash2}
          label={t("invite.remove", { name })}
          disabled={mine}
          onClick={remove}
        />
      </div>
      {unfolded.value && (
        <ul class="links">
          {links.map((link, index) => (
            <li key={link.id}>
              {t("invite.made", { number: index + 1, date: formatDate(link.created) })}
              {link.id === ownLink ? (
                <small>{t("invite.inUse")}</small>
              ) : (
                <Button
                  icon={Unlink}
                  look="quiet"
                  onClick={() => attempt(change("DELETE", `links/${link.id}`))}
                >
                  {t("invite.revoke")}
                </Button>
              )}
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}
