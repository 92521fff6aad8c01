import type { IconNode } from "lucide";
import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";

interface Props {
  icon?: IconNode;
  /** For a button that shows only its icon. */
  label?: string;
  look?: "primary" | "danger" | "quiet";
  pressed?: boolean;
  disabled?: boolean;
  autofocus?: boolean;
  /** Without it, the button submits its form. */
  onClick?: () => unknown;
  children?: ComponentChildren;
}

export function Button({ icon, label, look, pressed, onClick, children, ...rest }: Props) {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${children ? (look ?? "") : `bare ${look ?? "quiet"}`}`}
      aria-label={label}
      aria-pressed={pressed}
      data-tip={children ? undefined : label}
      onClick={onClick && (() => onClick())}
      {...rest}
    >
      {icon && <Icon icon={icon} />}
      {children}
    </button>
  );
}
