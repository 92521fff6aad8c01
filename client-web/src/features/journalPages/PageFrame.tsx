/** The frame of a page of the journal. It is not modal: play goes on beside it. */

import { type IconNode, X } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { t } from "../../i18n";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { openPage } from "./openPageAndDrafts";

export interface PageFrameProps {
  icon: IconNode;
  title: string;
  about?: string;
  buttons?: ComponentChildren;
  children: ComponentChildren;
}

export function PageFrame({ icon, title, about, buttons, children }: PageFrameProps) {
  const heading = useId();
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const { activeElement: opener } = document;
    const field = frame.current?.querySelector<HTMLElement>("[autofocus]");
    // A handout can open while someone is typing, and must not take their focus.
    if (field || !opener?.matches("input, textarea")) (field ?? frame.current)?.focus();
  }, []);
  function handleKey(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === "Escape") openPage(null);
  }
  return (
    <div
      ref={frame}
      role="dialog"
      aria-labelledby={heading}
      class="sheet journal-page floating"
      onKeyDown={handleKey}
      tabIndex={-1}
    >
      <div class="title">
        <Icon icon={icon} />
        <div class="about">
          <h2 id={heading}>{title}</h2>
          {about && <small>{about}</small>}
        </div>
        {buttons}
        <Button icon={X} label={t("close")} onClick={() => openPage(null)} />
      </div>
      {children}
    </div>
  );
}

export function PageBody({ children }: { children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="page-body" tabIndex={0}>
      {children}
    </div>
  );
}
