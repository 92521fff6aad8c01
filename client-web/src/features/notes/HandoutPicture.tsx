import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../../i18n";
import { PROGRESS_DELAY_MS } from "../../map/picture/loadingProgress";
import { previewUrl } from "../../net/http";

/** A handout's picture, which a click enlarges. A progress bar shows while it is slow to come. */
export function HandoutPicture({ picture, name }: { picture: string; name: string }) {
  const [enlarged, slow, over] = [useSignal(false), useSignal(false), useSignal(false)];
  useEffect(() => {
    const timer = setTimeout(() => (slow.value = true), PROGRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [slow]);
  const end = () => (over.value = true);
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
      {slow.value && !over.value && (
        <label class="upload inline">
          {t("note.loading")}
          <progress />
        </label>
      )}
    </>
  );
}
