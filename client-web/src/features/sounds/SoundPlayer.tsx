/** The component that holds the page's audio elements. */
import { Volume2, VolumeX } from "lucide";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../../i18n";
import { Button } from "../../ui/Button";
import { autoplayBlocked, setMuted, startSoundPlayback, syncSounds } from "./playback";

/** Plays the table's sounds, and asks for the click that a browser may want first. */
export function SoundPlayer() {
  const container = useRef<HTMLDivElement>(null);
  useEffect(() => startSoundPlayback(container.current), []);
  return (
    <>
      <div ref={container} hidden />
      {autoplayBlocked.value && (
        <div class="enable-sound floating">
          <Button icon={Volume2} look="primary" onClick={syncSounds}>
            {t("sounds.enable")}
          </Button>
          <Button icon={VolumeX} label={t("sounds.mute")} onClick={() => setMuted(true)} />
        </div>
      )}
    </>
  );
}
