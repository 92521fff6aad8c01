/** The button component, with an icon, a text or both. */

import type { IconNode } from "lucide";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  icon?: IconNode;
  /** For a button that shows only its icon. */
  label?: string;
  look?: "primary" | "danger" | "quiet";
  pressed?: boolean;
  disabled?: boolean;
  autofocus?: boolean;
  /** A double click counts as one, and no click counts until `onClick` has finished. */
  once?: boolean;
  /** Without it, the button submits its form. */
  onClick?: () => unknown;
  children?: ComponentChildren;
}

export function Button({ icon, label, look, pressed, once, onClick, children, ...rest }: Props) {
  const working = useRef(false);
  async function clickOnce({ detail }: MouseEvent): Promise<void> {
    if (working.current || detail > 1) return;
    working.current = true;
    try {
      await onClick?.();
    } finally {
      working.current = false;
    }
  }
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${children ? (look ?? "") : `bare ${look ?? "quiet"}`}`}
      aria-label={label}
      aria-pressed={pressed}
      data-tip={children ? undefined : label}
      onClick={onClick && (once ? clickOnce : () => onClick())}
      {...rest}
    >
      {icon && <Icon icon={icon} />}
      {children}
    </button>
  );
}
