/** The dialog that confirms the removal of a seat, and asks what to revoke with it. */

import { formatList, t } from "../../i18n";
import type { Grants, SeatInfo } from "../../net/protocol";
import { seatRequest } from "../../net/server";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { Switch, useDraft } from "../../ui/formFields";
import { Notice } from "../../ui/Notice";

interface Props {
  seat: SeatInfo;
  seats: readonly SeatInfo[];
  /** Removes the seat. The query string holds the choices made in the dialog. */
  remove: (query: URLSearchParams) => unknown;
}

/** Asks before removing a seat, and says what becomes of the links that it has made. */
export async function askRemoveSeat(props: Props): Promise<void> {
  const grants = await seatRequest<Grants>("GET", `seats/${props.seat.id}/grants`);
  openDialog(<RemoveSeatDialog {...props} grants={grants} />);
}

function RemoveSeatDialog({ seat, seats, remove, grants }: Props & { grants: Grants }) {
  const { values, bind } = useDraft({ forks: true, unattributed: true, invitations: false });
  const named = (ids: readonly string[]) => ({
    count: ids.length,
    names: formatList(seats.filter(({ id }) => ids.includes(id)).map(({ name }) => name)),
  });
  const forks = grants.forks.map((name) => t("removal.fork", { name }));
  const query = Object.entries(values).map(([name, chosen]) => [name, `${chosen}`]);
  return (
    <FormDialog
      title={t("invite.remove", { name: seat.name })}
      action={t("invite.removeAction")}
      danger
      run={() => remove(new URLSearchParams(query))}
    >
      <p>{t("invite.removeWarning")}</p>
      {grants.revoked.length > 0 && <p>{t("removal.revoked", named(grants.revoked))}</p>}
      {forks.length > 0 && (
        <Switch
          label={t("removal.forks", { count: forks.length, names: formatList(forks) })}
          {...bind("forks")}
        />
      )}
      {grants.unattributed.length > 0 && (
        <Switch
          label={t("removal.unattributed", named(grants.unattributed))}
          {...bind("unattributed")}
        />
      )}
      {grants.invited.length > 0 && (
        <Switch label={t("removal.invitations", named(grants.invited))} {...bind("invitations")} />
      )}
      {grants.own && <Notice tone="warning">{t("removal.own")}</Notice>}
    </FormDialog>
  );
}
