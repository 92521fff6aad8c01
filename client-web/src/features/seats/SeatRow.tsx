import { useSignal } from "@preact/signals";
import { Eye, Link, List, Pencil, Trash2, Unlink } from "lucide";
import { formatDate, t } from "../../i18n";
import type { SeatInfo, Watch } from "../../net/protocol";
import { me } from "../../state/session";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { openDialog } from "../../ui/Dialog";
import { askNewName } from "../../ui/NameDialog";
import { attempt } from "../../ui/toasts";
import { askRemoveSeat } from "./RemoveSeatDialog";
import { describeWatch, SpectatorDialog } from "./SpectatorFields";

interface Props {
  seat: SeatInfo;
  seats: readonly SeatInfo[];
  /** The link that this page came in by. */
  ownLink: string | undefined;
  change: (method: "POST" | "PATCH" | "DELETE", path: string, body?: object) => Promise<unknown>;
}

export function SeatRow({ seat, seats, ownLink, change }: Props) {
  const unfolded = useSignal(false);
  const { id, name, links, watch } = seat;
  const mine = id === me.value?.seat;
  const rename = () => askNewName(name, (name) => change("PATCH", `seats/${id}`, { name }));
  const rewatch = (watch: Watch) => change("PATCH", `seats/${id}`, { watch });
  const remove = () =>
    attempt(
      askRemoveSeat({ seat, seats, remove: (query) => change("DELETE", `seats/${id}?${query}`) }),
    );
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
          {watch && <small>{describeWatch(watch)}</small>}
        </span>
      </div>
      <div class="actions">
        {watch && (
          <Button
            icon={Eye}
            label={t("watch.edit", { name })}
            onClick={() => openDialog(<SpectatorDialog name={name} watch={watch} run={rewatch} />)}
          />
        )}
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
          {links.map((link) => (
            <li key={link.id}>
              {t("invite.made", { number: link.number, date: formatDate(link.created) })}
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
