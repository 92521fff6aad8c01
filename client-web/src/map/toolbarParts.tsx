/** Components that the bars of the wall, light and fog tools share. */

import { Check } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { sceneId } from "../state/currentScene";
import { Button } from "../ui/Button";

/** Calls `cleanUp` when the tool or the scene changes, to cancel unfinished work. */
export const useToolCleanup = (cleanUp: () => unknown) =>
  useEffect(() => () => void cleanUp(), [sceneId.value]);

export function ToolHint({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <div class="tool-hint">
      <small>{text}</small>
      {children}
    </div>
  );
}

export function FinishButton({ run }: { run: () => void }) {
  return (
    <Button icon={Check} look="primary" onClick={run}>
      {t("wall.finish")}
    </Button>
  );
}
