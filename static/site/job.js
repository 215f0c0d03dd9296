/** Follows a job, and loads the page again when it ends. */

import { call } from "./api.js";
import { find, set } from "./dom.js";

const panel = find("[data-job]");
const url = panel.dataset.job ?? "";

async function follow() {
  const job = await call("GET", url).catch(() => null);
  if (job?.finished_at) return location.reload();
  if (job) {
    const count = job.total ? ` (${job.done.toLocaleString()} of ${job.total.toLocaleString()})` : "";
    find("[data-stage]").textContent = job.state === "queued" ? "Waiting for its turn" : (job.stage || "Starting") + count;
    set(find("progress", HTMLElement, panel), { max: job.total || null, value: job.total ? job.done : null });
  }
  setTimeout(follow, 400);
}

document.querySelector("[data-cancel]")?.addEventListener("click", () => call("DELETE", url));
follow();
