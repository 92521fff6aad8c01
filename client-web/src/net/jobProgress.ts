/** Polls the progress of a long job on the server. */

import { request } from "./http";

const POLL_MS = 500;

/**
 * Runs `work`, which must send the server the job name that it gets, and reports the job's
 * progress.
 */
export async function watchJob<Result>(
  token: string,
  work: (job: string) => Promise<Result>,
  onProgress: (share: number) => void,
): Promise<Result> {
  const job = Math.random().toString(36).slice(2);
  let going = true;
  const polling = setInterval(async () => {
    const asked = request<{ share: number | null }>(token, "GET", `jobs/${job}`);
    const share = (await asked.catch(() => null))?.share;
    if (share && going) onProgress(share);
  }, POLL_MS);
  try {
    return await work(job);
  } finally {
    going = false;
    clearInterval(polling);
  }
}
