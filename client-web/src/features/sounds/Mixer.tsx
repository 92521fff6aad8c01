/** The sound panel and its button: this person's own volume, and for a GM the world's sounds. */

import { Music, Volume2, VolumeX, X } from "lucide";
import { useEffect, useId, useRef } from "preact/hooks";
import { formatPercent, t } from "../../i18n";
import { isGm, isPlayingAsGm } from "../../state/session";
import { live } from "../../state/view";
import { Button } from "../../ui/Button";
import { takeFocus } from "../../ui/focus";
import { mixerOpen, setMixerOpen } from "./addSound";
import { Fader } from "./Fader";
import { muted, ownVolume, setMuted, setOwnVolume } from "./playback";
import { TrackList } from "./TrackList";

function Mixer() {
  const heading = useId();
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => takeFocus(element.current), []);
  const close = () => setMixerOpen(false);
  function handleKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey) return;
    event.stopPropagation();
    if (event.key === "Escape") close();
  }
  return (
    <div
      ref={element}
      tabIndex={-1}
      class="mixer floating"
      role="dialog"
      aria-labelledby={heading}
      onKeyDown={handleKey}
    >
      <div class="title">
        <h2 id={heading}>{t("sounds.title")}</h2>
        <Button icon={X} label={t("close")} onClick={close} />
      </div>
      <div>
        <h3>{t("sounds.own")}</h3>
        <div class="own">
          <Button
            icon={muted.value ? VolumeX : Volume2}
            label={t("sounds.mute")}
            pressed={muted.value}
            onClick={() => setMuted(!muted.value)}
          />
          <Fader
            eager
            label={t("sounds.own")}
            value={ownVolume.value}
            format={formatPercent}
            onChange={setOwnVolume}
          />
        </div>
      </div>
      {isPlayingAsGm.value && <TrackList />}
    </div>
  );
}

export function MixerButton() {
  const hasSounds = Object.keys(live.sounds.value).length > 0;
  if (!(isGm.value || hasSounds || mixerOpen.value)) return null;
  return (
    <>
      <Button
        icon={muted.value ? VolumeX : Music}
        label={t("sounds.title")}
        pressed={mixerOpen.value}
        onClick={() => setMixerOpen(!mixerOpen.value)}
      />
      {mixerOpen.value && <Mixer />}
    </>
  );
}
