/** Keeps the parts of a page that are marked `data-live` up to date, by asking for the page again. */

import { find } from "../site/dom.js";

const EVERY = 5000;

async function refresh() {
  const response = await fetch(location.href);
  if (response.redirected) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const update = fresh.getElementById(part.id);
    // Someone who is reading with the keyboard, or has scrolled a table, keeps their place.
    const inUse = part.contains(document.activeElement) || part.querySelector(".scroll")?.scrollLeft;
    if (update && !inUse && !update.isEqualNode(part)) part.replaceWith(update);
  }
}

async function keepFresh() {
  if (!document.hidden) find("#stale").hidden = await refresh().then(() => true, () => false);
  setTimeout(keepFresh, EVERY);
}

setTimeout(keepFresh, EVERY);
