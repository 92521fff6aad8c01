import { Volume2, VolumeX } from "lucide";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../../i18n";
import { Button } from "../../ui/Button";
import { blocked, listen, setMuted, startListening } from "./playback";

/** Plays the table's sounds, and asks for the click that a browser may want first. */
export function SoundPlayer() {
  const rack = useRef<HTMLDivElement>(null);
  useEffect(() => startListening(rack.current), []);
  return (
    <>
      <div ref={rack} hidden />
      {blocked.value && (
        <div class="enable-sound floating">
          <Button icon={Volume2} look="primary" onClick={listen}>
            {t("sounds.enable")}
          </Button>
          <Button icon={VolumeX} label={t("sounds.mute")} onClick={() => setMuted(true)} />
        </div>
      )}
    </>
  );
}
