/** The dialogs, menu and toasts that float above a page. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { currentUpload } from "../net/uploads";
import { Button } from "./Button";
import { Dialogs } from "./Dialog";
import { Menu } from "./Menu";
import { Notice } from "./Notice";
import { Progress } from "./Progress";
import { dismissToast, toasts } from "./toasts";

function Toasts() {
  const element = useRef<HTMLDivElement>(null);
  const sending = currentUpload.value;
  // Showing the popover again lifts it above any dialog opened since.
  useLayoutEffect(() => {
    element.current?.togglePopover(false);
    element.current?.togglePopover(true);
  }, [toasts.value, sending === null]);
  return (
    <div ref={element} class="toasts" popover="manual" role="status">
      {sending && (
        <Progress
          label={t(sending.share < 1 ? "upload.sending" : "upload.reading", { name: sending.name })}
          share={sending.share}
        />
      )}
      {toasts.value.map((shown) => (
        <Notice key={shown.text} tone={shown.tone}>
          {shown.text}
          {shown.offer && (
            <Button
              onClick={() => {
                dismissToast(shown);
                shown.offer?.run();
              }}
            >
              {shown.offer.label}
            </Button>
          )}
        </Notice>
      ))}
    </div>
  );
}

export function Overlays() {
  return (
    <>
      <Dialogs />
      <Menu />
      <Toasts />
    </>
  );
}
