/** The Copy buttons of templates/parts/copy.html. */

import { find } from "./dom.js";

for (const row of document.querySelectorAll("[data-copy]")) {
  const field = find("input", HTMLInputElement, row);
  const button = find("button", HTMLButtonElement, row);
  field.addEventListener("focus", () => field.select());
  button.addEventListener("click", () => {
    field.select();
    // The newer clipboard API is missing on plain HTTP, which is how a lab's own network is often served.
    if (document.execCommand("copy")) button.textContent = "Copied";
  });
}
