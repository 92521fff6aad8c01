/** What the bars of the wall, light and fog tools share. */

import { Check } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { sceneId } from "../state/currentScene";
import { Button } from "../ui/Button";
import type { MenuItem } from "../ui/Menu";

/** Nothing half done outlives the tool or the scene. */
export const useToolCleanup = (tidy: () => unknown) =>
  useEffect(() => () => void tidy(), [sceneId.value]);

export const actionButtons = (actions: MenuItem[]) =>
  actions.map(({ icon, label, run }, place) => (
    <Button key={place} icon={icon} label={label} onClick={run} />
  ));

export function ToolHint({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <div class="sight-hint">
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
