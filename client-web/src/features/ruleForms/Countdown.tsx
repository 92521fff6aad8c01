/** Counts down the seconds that are left to answer a prompt. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../../i18n";

export function Countdown({ deadline }: { deadline: number | null }) {
  const now = useSignal(Date.now());
  useEffect(() => {
    const timer = deadline ? setInterval(() => (now.value = Date.now()), 500) : 0;
    return () => clearInterval(timer);
  }, [deadline]);
  if (!deadline) return null;
  const count = Math.max(0, Math.ceil((deadline - now.value) / 1000));
  return <small role="timer">{t("prompt.left", { count })}</small>;
}
