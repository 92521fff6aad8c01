/**
 * The dialog that edits teams, their members, and who plays for whom. Each change applies at once.
 */

import { Pencil, Plus, Trash2 } from "lucide";
import { t } from "../../i18n";
import { command } from "../../net/server";
import { DEFAULT_TEAMS, players, teamOfSeat, teams } from "../../state/teams";
import { view } from "../../state/view";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { Dialog, FormDialog, openDialog } from "../../ui/Dialog";
import { optionOf, Select, Swatches, TextField, useDraft } from "../../ui/formFields";
import { attempt } from "../../ui/toasts";

function TeamDialog({ team }: { team?: { id: string; name: string; colour: string } }) {
  const { values, bind, changes } = useDraft({
    name: team?.name ?? "",
    colour: team?.colour ?? "#6fd08c",
  });
  const run = () =>
    team ? command("team.update", { ...changes(), id: team.id }) : command("team.create", values);
  return (
    <FormDialog title={team?.name ?? t("team.new")} action={t(team ? "save" : "create")} run={run}>
      <TextField label={t("field.name")} autofocus {...bind("name")} />
      <Swatches label={t("field.colour")} {...bind("colour")} />
    </FormDialog>
  );
}

export function TeamsDialog() {
  return (
    <Dialog title={t("team.title")} wide>
      <div class="body">
        <p class="hint">{t("team.about")}</p>
        <ul class="entries">
          {teams.value.map((team) => (
            <li key={team.id}>
              <div class="entry">
                <Avatar name={team.name} colour={team.colour} />
                <strong>{team.name}</strong>
              </div>
              {!DEFAULT_TEAMS.includes(team.id) && (
                <Button
                  icon={Trash2}
                  label={t("deleteNamed", team)}
                  once
                  onClick={() => attempt(command("team.delete", { id: team.id }))}
                />
              )}
              <Button
                icon={Pencil}
                label={t("editNamed", team)}
                onClick={() => openDialog(<TeamDialog team={team} />)}
              />
            </li>
          ))}
        </ul>
        <Button icon={Plus} onClick={() => openDialog(<TeamDialog />)}>
          {t("team.new")}
        </Button>
        {players.value.map(({ seat, name }) => (
          <div key={seat} class="row">
            <Select
              label={t("team.of", { name })}
              value={teamOfSeat(seat)}
              onChange={(team) => attempt(command("team.join", { seat, team }))}
              options={teams.value.map(optionOf)}
            />
            <Select
              label={t("team.lend", { name })}
              value={view.members.value[seat]?.lent_to ?? null}
              onChange={(to) => attempt(command("seat.lend", { seat, to }))}
              options={[
                { value: null, label: t("team.nobody") },
                ...players.value
                  .filter((other) => other.seat !== seat)
                  .map((other) => ({ value: other.seat, label: other.name })),
              ]}
            />
          </div>
        ))}
      </div>
    </Dialog>
  );
}
