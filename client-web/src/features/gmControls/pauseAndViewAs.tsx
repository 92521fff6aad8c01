/** A GM's hold on the table: pausing it, and looking through a player's eyes. */

import { computed } from "@preact/signals";
import { Pause, Play, ScanEye, User } from "lucide";
import { t } from "../../i18n";
import type { Person } from "../../net/protocol";
import { command } from "../../net/server";
import { isGm, isPlayingAsGm, personAt } from "../../state/session";
import { players } from "../../state/teams";
import { inPast, view, viewedSeat } from "../../state/view";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { MenuButton } from "../../ui/Menu";
import { attempt } from "../../ui/toasts";
import { backToPresent, shadow, shadowing, veiled } from "../replay/playback";

export const paused = computed(() => view.stage.value.stage?.paused ?? false);
export const togglePause = () => attempt(command("game.pause", { paused: !paused.value }));

export function PauseButton({ bare }: { bare?: boolean }) {
  if (!isPlayingAsGm.value) return null;
  const label = t(paused.value ? "pause.end" : "pause.start");
  const shared = { icon: paused.value ? Play : Pause, onClick: togglePause };
  return bare ? <Button {...shared} label={label} /> : <Button {...shared}>{label}</Button>;
}

export function ViewAsButton({ seat, name }: Pick<Person, "seat" | "name">) {
  return <Button icon={ScanEye} label={t("viewAs.one", { name })} onClick={() => shadow(seat)} />;
}

export function GmControlButtons() {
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

export function GmControlNotices() {
  const player = shadowing.value && inPast.value ? personAt(viewedSeat.value) : undefined;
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
          {isPlayingAsGm.value && <Button onClick={togglePause}>{t("pause.resume")}</Button>}
        </div>
      )}
    </>
  );
}
