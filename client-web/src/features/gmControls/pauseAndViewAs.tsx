/** A GM's buttons and notices for pausing the game and for viewing it as a player does. */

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
import { backToPresent, frameWithheld, viewAsPlayer, viewingAsPlayer } from "../replay/playback";

export const gamePaused = computed(() => view.stage.value.stage?.paused ?? false);
export const togglePause = () => attempt(command("game.pause", { paused: !gamePaused.value }));

export function PauseButton({ bare }: { bare?: boolean }) {
  if (!isPlayingAsGm.value) return null;
  const label = t(gamePaused.value ? "pause.end" : "pause.start");
  const buttonProps = { icon: gamePaused.value ? Play : Pause, onClick: togglePause };
  return bare ? (
    <Button {...buttonProps} label={label} />
  ) : (
    <Button {...buttonProps}>{label}</Button>
  );
}

export function ViewAsButton({ seat, name }: Pick<Person, "seat" | "name">) {
  return (
    <Button icon={ScanEye} label={t("viewAs.one", { name })} onClick={() => viewAsPlayer(seat)} />
  );
}

export function GmControlButtons() {
  if (!isGm.value || (inPast.value && !viewingAsPlayer.value)) return null;
  const actions = players.value.map(({ seat, name }) => ({
    icon: User,
    label: name,
    run: () => viewAsPlayer(seat),
  }));
  return (
    <span class="gm-controls">
      <PauseButton bare />
      {actions.length > 0 && (
        <MenuButton icon={ScanEye} label={t("viewAs.title")} actions={actions} />
      )}
    </span>
  );
}

export function GmControlNotices() {
  const player = viewingAsPlayer.value && inPast.value ? personAt(viewedSeat.value) : undefined;
  return (
    <>
      {viewingAsPlayer.value && (
        <div class="table-notice floating viewing-as">
          <Icon icon={ScanEye} />
          <div>
            <strong role="status">{t("viewAs.banner", { name: player?.name ?? "…" })}</strong>
            <small>{t(frameWithheld.value ? "viewAs.withheld" : "viewAs.live")}</small>
          </div>
          <Button look="primary" onClick={backToPresent}>
            {t("viewAs.leave")}
          </Button>
        </div>
      )}
      {gamePaused.value && (
        <div class="table-notice floating paused">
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
