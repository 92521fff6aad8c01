/** Worlds to files and back, with their progress. */
import { signal, useSignal } from "@preact/signals";
import { FileUp } from "lucide";
import { useEffect } from "preact/hooks";
import { type Key, t } from "../i18n";
import { download, request } from "../net/http";
import { watchJob } from "../net/jobs";
import type { WorldInfo } from "../net/protocol";
import { Icon } from "../ui/Icon";

interface Transfer {
  step: Key;
  name: string;
  share: number;
}
type Report = (step: Key, share: number) => void;

let begun = 0;
const transfers = signal<Record<string, Transfer>>({});

/** The browser sees the bytes go by, but must ask the server how far its own `step` has come. */
async function follow<Result>(
  token: string,
  name: string,
  step: Key,
  work: (job: string, report: Report) => Promise<Result>,
): Promise<Result> {
  const key = ++begun;
  const report: Report = (step, share) => {
    transfers.value = { ...transfers.value, [key]: { step, name, share } };
  };
  try {
    return await watchJob(
      token,
      (job) => work(job, report),
      (share) => transfers.value[key]?.step === step && report(step, share),
    );
  } finally {
    const { [key]: _, ...others } = transfers.value;
    transfers.value = others;
  }
}

export const exportWorld = (token: string, { id, name }: WorldInfo) =>
  follow(token, name, "archive.packing", (job, report) => {
    report("archive.packing", 0);
    const day = new Date().toLocaleDateString("sv"); // Swedish dates are ISO 8601.
    const filename = `${[...name].slice(0, 50).join("")} ${day}.tabard`;
    return download(token, `worlds/${id}/archive?job=${job}`, filename, (share) =>
      report("archive.receiving", share),
    );
  });

/** The new world's id. */
export const restoreWorld = (token: string, file: File) =>
  follow(token, file.name, "archive.restoring", async (job, report) => {
    const sent = (share: number) =>
      share < 1 ? report("upload.sending", share) : report("archive.restoring", 0);
    sent(0);
    return (await request<{ world: string }>(token, "POST", `archives?job=${job}`, file, sent))
      .world;
  });

export function Transfers() {
  return (
    <div class="transfers" role="status">
      {Object.entries(transfers.value).map(([key, { step, name, share }]) => (
        <label key={key} class="upload floating">
          {t(step, { name })}
          <progress value={share} />
        </label>
      ))}
    </div>
  );
}

export function ArchiveDrop({ restore }: { restore: (file: File) => Promise<unknown> }) {
  const hovering = useSignal(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", act: (event: DragEvent) => unknown) =>
      addEventListener(type, act, { signal: listening.signal });
    on("dragover", (event) => {
      hovering.value = event.dataTransfer?.types.includes("Files") ?? false;
      if (hovering.value) event.preventDefault();
    });
    on("dragleave", (event) => {
      if (!event.relatedTarget) hovering.value = false;
    });
    on("drop", async (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      hovering.value = false;
      if (files.length) event.preventDefault();
      for (const file of files) await restore(file);
    });
    return () => listening.abort();
  }, [hovering, restore]);
  if (!hovering.value) return null;
  return (
    <div class="drop-zone">
      <p class="floating">
        <Icon icon={FileUp} />
        {t("archive.drop")}
      </p>
    </div>
  );
}
