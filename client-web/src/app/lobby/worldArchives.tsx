/** Exports worlds to archive files and restores them, with progress bars. */

import { signal } from "@preact/signals";
import { t } from "../../i18n";
import type { Key } from "../../i18n/catalogue";
import { truncate } from "../../i18n/textSearch";
import { download, request } from "../../net/http";
import { watchJob } from "../../net/jobProgress";
import type { WorldInfo } from "../../net/protocol";
import { Progress } from "../../ui/Progress";

interface Transfer {
  step: Key;
  name: string;
  share: number;
}
type Report = (step: Key, share: number) => void;

let transferCount = 0;
const transfers = signal<Record<string, Transfer>>({});

/**
 * Runs a transfer with a progress bar. The browser counts the bytes, but must ask the server how
 * far its own `step` has come.
 */
async function trackTransfer<Result>(
  token: string,
  name: string,
  step: Key,
  work: (job: string, report: Report) => Promise<Result>,
): Promise<Result> {
  const key = ++transferCount;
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
  trackTransfer(token, name, "archive.packing", (job, report) => {
    report("archive.packing", 0);
    const day = new Date().toLocaleDateString("sv"); // Swedish dates are ISO 8601.
    const filename = `${truncate(name, 50)} ${day}.tabard`;
    return download(token, `worlds/${id}/archive?job=${job}`, filename, (share) =>
      report("archive.receiving", share),
    );
  });

/** Uploads an archive, and returns the id of the world restored from it. */
export const restoreWorld = (token: string, file: File) =>
  trackTransfer(token, file.name, "archive.restoring", async (job, report) => {
    const sent = (share: number) =>
      share < 1 ? report("upload.sending", share) : report("archive.restoring", 0);
    sent(0);
    return (await request<{ world: string }>(token, "POST", `archives?job=${job}`, file, sent))
      .world;
  });

/** Shows the progress of the exports and restores under way. */
export function Transfers() {
  return (
    <div class="transfers" role="status">
      {Object.entries(transfers.value).map(([key, { step, name, share }]) => (
        <Progress key={key} label={t(step, { name })} share={share} />
      ))}
    </div>
  );
}
