/** Sends dropped or chosen files to an upload, then starts its import. */

import { ApiError, call, send } from "../site/api.js";
import { find, set } from "../site/dom.js";

/** @typedef {{name: string, file: File}} Named */

const zone = find("#drop");
const status = find("#upload-status");
const bar = find("#upload-progress");
const api = zone.dataset.api;
const AT_ONCE = 4;
const TRIES = 4;
let busy = false;

/** @param {FileSystemEntry} entry @returns {Promise<Named[]>} */
async function filesBelow(entry) {
  if (entry.isFile) {
    const file = await new Promise((ok, fail) => /** @type {FileSystemFileEntry} */ (entry).file(ok, fail));
    return [{ name: entry.fullPath, file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  // A folder is listed about a hundred entries at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((ok, fail) => reader.readEntries(ok, fail));
    if (!entries.length) return found.flat();
    found.push(...(await Promise.all(entries.map(filesBelow))));
  }
}

/** crypto.randomUUID is missing on plain HTTP. */
function newUuid() {
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16));
}

/** @param {string} upload @param {Named} named */
async function put(upload, { name, file }) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await send("PUT", `${api}/uploads/${upload}?name=${encodeURIComponent(name)}`, null, { body: file });
    } catch (error) {
      if (attempt === TRIES || (error instanceof ApiError && error.status > 0 && error.status < 500)) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000 * attempt));
    }
  }
}

/** @param {Named[]} files */
async function importFiles(files) {
  if (busy || !files.length) return;
  busy = true;
  const upload = newUuid();
  const waiting = [...files];
  let sent = 0;
  const show = () => {
    status.textContent = `Uploading: ${sent.toLocaleString()} of ${files.length.toLocaleString()} files`;
    set(bar, { hidden: false, max: files.length, value: files.length > 1 ? sent : null });
  };
  status.className = "muted";
  show();
  try {
    const lane = async () => {
      for (let next; (next = waiting.shift()); sent++, busy && show()) await put(upload, next);
    };
    await Promise.all(Array.from({ length: AT_ONCE }, lane));
    const job = await call("POST", `${api}/imports`, {
      upload,
      dry_run: find("#dry-run", HTMLInputElement).checked,
      gold: find("#gold", HTMLInputElement).checked,
    });
    busy = false;
    location.assign(`${zone.dataset.jobs}${job.id}/`);
  } catch (error) {
    waiting.length = 0;
    busy = false;
    bar.hidden = true;
    status.className = "note error";
    status.textContent = `Nothing was imported. ${/** @type {Error} */ (error).message}`;
  }
}

for (const input of zone.querySelectorAll("input")) {
  input.addEventListener("change", () => {
    importFiles([...(input.files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
    input.value = "";
  });
}
addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.classList.add("over");
});
addEventListener("dragleave", () => zone.classList.remove("over"));
addEventListener("drop", async (event) => {
  event.preventDefault();
  zone.classList.remove("over");
  const dropped = [...(event.dataTransfer?.items ?? [])].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesBelow(entry) : file ? [{ name: file.name, file }] : [];
  });
  importFiles((await Promise.all(dropped)).flat());
});
addEventListener("beforeunload", (event) => busy && event.preventDefault());
