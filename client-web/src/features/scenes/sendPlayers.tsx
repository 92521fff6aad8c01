/** Lets a GM send players to a scene other than the active one, and bring them back. */

import { computed } from "@preact/signals";
import { Cast, EyeOff, Signpost, Undo2 } from "lucide";
import { formatList, t } from "../../i18n";
import type { Person } from "../../net/protocol";
import { command } from "../../net/server";
import { activeScene, scenes } from "../../state/currentScene";
import { isPlayingAsGm } from "../../state/session";
import { players } from "../../state/teams";
import { view } from "../../state/view";
import { Button } from "../../ui/Button";
import { Dialog, openDialog } from "../../ui/Dialog";
import { optionOf, Select } from "../../ui/formFields";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/toasts";

const postingOf = ({ seat }: Person) => view.postings.value[seat]?.scene ?? null;
const sentPlayers = computed(() => players.value.filter(postingOf));
export const playersSentTo = (scene: string) =>
  sentPlayers.value.filter((player) => postingOf(player) === scene);

const send = (people: Person[], scene: string | null) =>
  attempt(command("scene.send", { seats: people.map(({ seat }) => seat), scene }));

const describeWhereabouts = (key: "posting.here" | "posting.away", people: Person[]) =>
  t(key, { names: formatList(people.map(({ name }) => name)), count: people.length });

/** Says which players see a scene. */
export function audienceOf(scene: string) {
  if (scene === activeScene.value) return { icon: Cast, text: t("scene.active") };
  const sent = playersSentTo(scene);
  if (!sent.length) return { icon: EyeOff, text: t("scene.unseen") };
  return { icon: Signpost, text: describeWhereabouts("posting.here", sent) };
}

function PostingsDialog() {
  const name = view.scenes.value[activeScene.value ?? ""]?.name;
  const options = [
    { value: null, label: name ? t("posting.followsTo", { name }) : t("posting.follows") },
    ...scenes.value.map(optionOf),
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
          disabled={!sentPlayers.value.length}
          onClick={() => send(sentPlayers.value, null)}
        >
          {t("posting.recallAll")}
        </Button>
      </div>
    </Dialog>
  );
}

export function SendPlayersButton({ bare }: { bare?: boolean }) {
  if (!isPlayingAsGm.value || !players.value.length) return null;
  const buttonProps = { icon: Signpost, onClick: () => openDialog(<PostingsDialog />) };
  return bare ? (
    <Button {...buttonProps} label={t("posting.send")} />
  ) : (
    <Button {...buttonProps}>{t("posting.send")}</Button>
  );
}

export function RecallButton({ people }: { people: Person[] }) {
  return (
    <Button icon={Undo2} onClick={() => send(people, null)}>
      {t("posting.recall")}
    </Button>
  );
}

/** Names, on the active scene, the players who have been sent elsewhere. */
export function AbsentPlayersBanner() {
  const away = sentPlayers.value.filter((player) => postingOf(player) !== activeScene.value);
  if (!away.length) return null;
  return (
    <div class="scene-notice floating absent-players">
      <Icon icon={Signpost} />
      {describeWhereabouts("posting.away", away)}
      <RecallButton people={away} />
    </div>
  );
}
