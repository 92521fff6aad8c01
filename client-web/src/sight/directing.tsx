/** A GM's hold on the table: pausing it, sending players to scenes, and looking through their eyes. */
import { computed } from "@preact/signals";
import { Pause, Play, ScanEye, Signpost, Undo2, User } from "lucide";
import { formatList, t } from "../i18n";
import type { Person } from "../net/protocol";
import { activeScene, scenes } from "../state/desk";
import { backToPresent, eyes, shadow, shadowing, veiled } from "../state/replay";
import { command, isGm, isMastering, personAt } from "../state/session";
import { players } from "../state/teams";
import { inPast, view } from "../state/view";
import { Button } from "../ui/Button";
import { Dialog, openDialog } from "../ui/Dialog";
import { Select } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { MenuButton } from "../ui/Menu";
import { attempt } from "../ui/toasts";

export const paused = computed(() => view.stage.value.stage?.paused ?? false);
export const togglePause = () => attempt(command("game.pause", { paused: !paused.value }));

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
  if (!isMastering.value || !players.value.length) return null;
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

export function PauseButton({ bare }: { bare?: boolean }) {
  if (!isMastering.value) return null;
  const label = t(paused.value ? "pause.end" : "pause.start");
  const shared = { icon: paused.value ? Play : Pause, onClick: togglePause };
  return bare ? <Button {...shared} label={label} /> : <Button {...shared}>{label}</Button>;
}

export function ViewAsButton({ seat, name }: Pick<Person, "seat" | "name">) {
  return <Button icon={ScanEye} label={t("viewAs.one", { name })} onClick={() => shadow(seat)} />;
}

export function DirectingButtons() {
  if (!isGm.value || (inPast.value && !shadowing.value)) return null;
  const actions = players.value.map(({ seat, name }) => ({
    icon: User,
    label: name,
    run: () => shadow(seat),
  }));
  return (
    <span class="directing">
      <PauseButton bare />
      {actions.length > 0 && (
        <MenuButton icon={ScanEye} label={t("viewAs.title")} actions={actions} />
      )}
    </span>
  );
}

export function DirectingNotices() {
  const player = shadowing.value && inPast.value ? personAt(eyes.value) : undefined;
  return (
    <>
      {shadowing.value && (
        <div class="summons floating shadowing">
          <Icon icon={ScanEye} />
          <div>
            <strong role="status">{t("viewAs.banner", { name: player?.name ?? "…" })}</strong>
            <small>{t(veiled.value ? "viewAs.withheld" : "viewAs.live")}</small>
          </div>
          <Button look="primary" onClick={backToPresent}>
            {t("viewAs.leave")}
          </Button>
        </div>
      )}
      {paused.value && (
        <div class="summons floating paused">
          <Icon icon={Pause} />
          <div>
            <strong role="status">{t("pause.banner")}</strong>
            <small>{t("pause.detail")}</small>
          </div>
          {isMastering.value && <Button onClick={togglePause}>{t("pause.resume")}</Button>}
        </div>
      )}
    </>
  );
}
