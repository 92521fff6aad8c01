/** The picture of a handout, on its page of the journal. */

import { useSignal } from "@preact/signals";
import { t } from "../../i18n";
import { PROGRESS_DELAY_MS } from "../../map/picture/loadingProgress";
import { previewUrl } from "../../net/http";
import { Progress } from "../../ui/Progress";
import { useDelayed } from "../../ui/useDelayed";

/** Shows a picture that a click enlarges, and a progress bar while it is slow to come. */
export function HandoutPicture({ picture, name }: { picture: string; name: string }) {
  const [enlarged, finished] = [useSignal(false), useSignal(false)];
  const slow = useDelayed(true, PROGRESS_DELAY_MS, false);
  const end = () => (finished.value = true);
  return (
    <>
      <button
        type="button"
        class="handout"
        aria-label={t("note.enlarge")}
        aria-pressed={enlarged.value}
        onClick={() => (enlarged.value = !enlarged.value)}
      >
        <img src={previewUrl(picture, 2048)} alt={name} onLoad={end} onError={end} />
      </button>
      {slow && !finished.value && <Progress inline label={t("note.loading")} />}
    </>
  );
}
