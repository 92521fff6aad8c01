/** The pop-up menu, and the button that opens one. */

import { signal } from "@preact/signals";
import { type IconNode, SlidersHorizontal } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import type { Point } from "../net/protocol";
import { Button } from "./Button";
import { takeFocus } from "./focus";
import { Icon } from "./Icon";

export interface MenuItem {
  icon: IconNode;
  label: string;
  run: () => unknown;
  /** Shown at the end of the line. */
  detail?: string;
  /** Why it cannot be done now. It disables the item. */
  why?: string;
  /** A second button on its line. */
  more?: { label: string; run: () => unknown };
}

/** Lists menu items, leaving out those that are false or absent. */
export const menuItems = (...actions: (MenuItem | false | null | undefined)[]) =>
  actions.filter((item) => !!item);

/** Renders a menu item as an icon button. In a row of them, each needs a `key`. */
export const menuItemButton = ({ icon, label, run }: MenuItem, key?: unknown) => (
  <Button key={key} icon={icon} label={label} onClick={run} />
);

const menu = signal<{ at: Point; actions: MenuItem[] } | null>(null);

export function openMenu(at: Point, actions: MenuItem[]): void {
  menu.value = actions.length ? { at, actions } : null;
}

/** Gives the bottom left corner of the element that was clicked, where its menu opens. */
export function pointUnder({ currentTarget }: Event): Point {
  const { left, bottom } = (currentTarget as Element).getBoundingClientRect();
  return { x: left, y: bottom };
}

function close(): void {
  menu.value = null;
}

function choose(run: () => unknown): void {
  close();
  run();
}

interface MenuButtonProps extends Pick<MenuItem, "icon" | "label"> {
  actions: MenuItem[] | (() => MenuItem[] | Promise<MenuItem[]>);
}

export function MenuButton({ actions, ...button }: MenuButtonProps) {
  const anchor = useRef<HTMLSpanElement>(null);
  async function open(): Promise<void> {
    const { left = 0, bottom = 0 } = anchor.current?.getBoundingClientRect() ?? {};
    openMenu({ x: left, y: bottom + 8 }, Array.isArray(actions) ? actions : await actions());
  }
  return (
    <span ref={anchor}>
      <Button {...button} onClick={open} />
    </span>
  );
}

/** Renders the open menu, if there is one. */
export function Menu() {
  const element = useRef<HTMLDivElement>(null);
  const shown = menu.value;
  useLayoutEffect(() => {
    const list = element.current;
    if (!shown || !list) return;
    list.style.left = `${Math.max(0, Math.min(shown.at.x, innerWidth - list.offsetWidth - 8))}px`;
    list.style.top = `${Math.min(shown.at.y, innerHeight - list.offsetHeight - 8)}px`;
    const restoreFocus = takeFocus(list.querySelector("button"));
    const outside = (event: Event) => list.contains(event.target as Node) || close();
    addEventListener("pointerdown", outside, true);
    return () => {
      removeEventListener("pointerdown", outside, true);
      restoreFocus();
    };
  }, [shown]);
  if (!shown) return null;

  function navigate(event: KeyboardEvent): void {
    const items = [...(element.current?.querySelectorAll("button") ?? [])];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const index = items.indexOf(document.activeElement as HTMLButtonElement);
    if (step) items.at((index + step) % items.length)?.focus();
    if (event.key === "Escape" || event.key === "Tab") close();
  }
  return (
    <aside aria-label={t("menu")}>
      <div
        ref={element}
        class="menu floating"
        role="menu"
        onKeyDown={navigate}
        onContextMenu={(event) => event.preventDefault()}
      >
        {shown.actions.map(({ icon, label, run, detail, why, more }) => (
          <div key={run} role="none">
            <button
              type="button"
              role="menuitem"
              aria-disabled={!!why}
              onClick={() => why || choose(run)}
            >
              <Icon icon={icon} />
              <span>
                {label}
                {why && <small>{why}</small>}
              </span>
              {detail && <b>{detail}</b>}
            </button>
            {more && (
              <button
                type="button"
                role="menuitem"
                aria-label={more.label}
                title={more.label}
                onClick={() => choose(more.run)}
              >
                <Icon icon={SlidersHorizontal} />
              </button>
            )}
          </div>
        ))}
      </div>
    </aside>
  );
}
