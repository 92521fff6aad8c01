/** Sending some players to another scene than the one that the table is on. */

import { computed } from "@preact/signals";
import { Signpost, Undo2 } from "lucide";
import { formatList, t } from "../../i18n";
import type { Person } from "../../net/protocol";
import { command } from "../../net/server";
import { activeScene, scenes } from "../../state/currentScene";
import { isPlayingAsGm } from "../../state/session";
import { players } from "../../state/teams";
import { view } from "../../state/view";
import { Button } from "../../ui/Button";
import { Dialog, openDialog } from "../../ui/Dialog";
import { Select } from "../../ui/formFields";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/toasts";

const postingOf = ({ seat }: Person) => view.postings.value[seat]?.scene ?? null;
const posted = computed(() => players.value.filter(postingOf));
export const postedOn = (scene: string) => posted.value.filter((one) => postingOf(one) === scene);

const send = (people: Person[], scene: string | null) =>
  attempt(command("scene.send", { seats: people.map(({ seat }) => seat), scene }));

export const whereabouts = (key: "posting.here" | "posting.away", people: Person[]) =>
  t(key, { names: formatList(people.map(({ name }) => name)), count: people.length });

function PostingsDialog() {
  const name = view.scenes.value[activeScene.value ?? ""]?.name;
  const options = [
    { value: null, label: name ? t("posting.followsTo", { name }) : t("posting.follows") },
    ...scenes.value.map(({ id, name }) => ({ value: id, label: name })),
  ];
  return (
    <Dialog title={t("posting.title")}>
      <div class="body">
        <small>{t("posting.about")}</small>
        {players.value.map((player) => (
          <Select<string | null>
            key={player.seat}
            label={player.name}
            value={postingOf(player)}
            options={options}
            onChange={(scene) => send([player], scene)}
          />
        ))}
        <Button
          icon={Undo2}
          disabled={!posted.value.length}
          onClick={() => send(posted.value, null)}
        >
          {t("posting.recallAll")}
        </Button>
      </div>
    </Dialog>
  );
}

export function SendButton({ bare }: { bare?: boolean }) {
  if (!isPlayingAsGm.value || !players.value.length) return null;
  const shared = { icon: Signpost, onClick: () => openDialog(<PostingsDialog />) };
  return bare ? (
    <Button {...shared} label={t("posting.send")} />
  ) : (
    <Button {...shared}>{t("posting.send")}</Button>
  );
}

export function RecallButton({ people }: { people: Person[] }) {
  return (
    <Button icon={Undo2} onClick={() => send(people, null)}>
      {t("posting.recall")}
    </Button>
  );
}

/** On the active scene: those who do not see it. */
export function Absentees() {
  const away = posted.value.filter((one) => postingOf(one) !== activeScene.value);
  if (!away.length) return null;
  return (
    <div class="backstage floating absentees">
      <Icon icon={Signpost} />
      {whereabouts("posting.away", away)}
      <RecallButton people={away} />
    </div>
  );
}
