/** One seat's row in the invitation dialog, with its links and the buttons that manage it. */

import { useSignal } from "@preact/signals";
import { Eye, Link, List, Pencil, Trash2, Unlink } from "lucide";
import { formatDate, t } from "../../i18n";
import type { Method } from "../../net/http";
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
  /** The id of the link with which this page was opened. */
  ownLink: string | undefined;
  change: (method: Method, path: string, body?: object) => Promise<unknown>;
}

export function SeatRow({ seat, seats, ownLink, change }: Props) {
  const linksShown = useSignal(false);
  const { id, name, links, watch } = seat;
  const mine = id === me.value?.seat;
  const rename = () => askNewName(name, (name) => change("PATCH", `seats/${id}`, { name }));
  const saveWatch = (watch: Watch) => change("PATCH", `seats/${id}`, { watch });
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
            onClick={() =>
              openDialog(<SpectatorDialog name={name} watch={watch} run={saveWatch} />)
            }
          />
        )}
        <Button icon={Link} onClick={() => attempt(change("POST", `seats/${id}/links`))}>
          {t("invite.copy")}
        </Button>
        <Button
          icon={List}
          label={t("invite.manage")}
          pressed={linksShown.value && links.length > 0}
          disabled={!links.length}
          onClick={() => (linksShown.value = !linksShown.value)}
        />
        <Button icon={Pencil} label={t("renameNamed", { name })} onClick={rename} />
        <Button
          icon={Trash2}
          label={t("invite.remove", { name })}
          disabled={mine}
          onClick={remove}
        />
      </div>
      {linksShown.value && (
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
