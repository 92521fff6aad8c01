/** An inline message: information, a warning or an error. */

import { CircleAlert, Info, TriangleAlert } from "lucide";
import type { ComponentChildren } from "preact";
import { explainError } from "../i18n";
import { Icon } from "./Icon";

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

export function Notice(props: { tone: keyof typeof ICONS; children: ComponentChildren }) {
  return (
    <div class={`notice ${props.tone}`} role={props.tone === "error" ? "alert" : undefined}>
      <Icon icon={ICONS[props.tone]} />
      <div>{props.children}</div>
    </div>
  );
}

/** Says why something failed, or nothing if `error` is null. */
export const ErrorNotice = ({ error }: { error: unknown }) =>
  error ? <Notice tone="error">{explainError(error)}</Notice> : null;
