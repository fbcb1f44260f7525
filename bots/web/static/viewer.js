// The page beside the chat: highlighted, with paging, zoom and its text.

import { byId, element } from "./dom.js";
import { cautions, drawPage, pageName, readPage } from "./places.js";
import { say } from "./words.js";

const ZOOMS = [0.5, 0.75, 1, 1.25, 1.5, 2, 3];

export class Viewer {
  #place = null;
  #page = 1;
  #pages = 1;
  #zoom = 1;
  #request = null;
  #opener = null;

  constructor(api) {
    this.api = api;
    const keys = {
      ArrowLeft: (byId("previous-page").onclick = () => this.#turnTo(this.#page - 1)),
      ArrowRight: (byId("next-page").onclick = () => this.#turnTo(this.#page + 1)),
      "-": (byId("zoom-out").onclick = () => this.#zoomBy(-1)),
      "+": (byId("zoom-in").onclick = () => this.#zoomBy(1)),
    };
    byId("viewer").onkeydown = (event) => {
      const pans = this.#zoom > 1 && event.key.startsWith("Arrow") && event.target.id === "sheet";
      if (pans || event.target.id === "page-number" || event.ctrlKey || event.metaKey) return;
      keys[event.key]?.();
    };
    byId("viewer-close").onclick = () => this.close();
    byId("page-number").onchange = ({ target }) => this.#turnTo(parseInt(target.value) || this.#page);
    byId("as-text").onclick = () => {
      const asText = byId("page-text").hidden;
      byId("as-text").ariaPressed = String(asText);
      byId("page-text").hidden = !asText;
      byId("page-image").hidden = asText;
    };
    this.#zoomBy(0);
  }

  /** For a click: show the place, and take the keyboard there. */
  open(place, source) {
    this.show(place, source);
    byId("viewer").focus();
  }

  /** `source` is the element to mark as the one on show. */
  show(place, source) {
    if (!byId("viewer").contains(document.activeElement)) this.#opener = document.activeElement;
    this.#setShown(true, source);
    this.#place = place;
    this.#pages = place.page;
    byId("viewer-document").textContent = place.document;
    this.#turnTo(place.page);
  }

  close() {
    if (byId("viewer").hidden) return;
    this.#setShown(false);
    this.#opener?.focus();
  }

  #setShown(shown, source) {
    byId("viewer").hidden = !shown;
    document.querySelector(".on-show")?.classList.remove("on-show");
    source?.classList.add("on-show");
  }

  async #turnTo(wanted) {
    const page = (this.#page = Math.min(Math.max(wanted, 1), this.#pages));
    const highlight = page === this.#place.page && this.#place.query.highlight;
    const place = { ...this.#place, page, query: { ...this.#place.query, highlight } };
    const request = Promise.all([readPage(this.api, place), drawPage(this.api, place)]);
    this.#request = request;
    byId("page-number").value = page;
    byId("sheet").ariaBusy = "true";
    const [read, picture] = await request.catch((error) => [{ problem: error.message }]);
    if (request !== this.#request) return; // the reader has moved on
    byId("page-problem").textContent = read.problem ?? "";
    if (picture) await this.#present(read, picture);
    byId("sheet").ariaBusy = "false";
  }

  async #present(read, picture) {
    const [sheet, image] = [byId("sheet"), byId("page-image")];
    this.#pages = read.pages;
    byId("page-count").textContent = `/ ${read.pages}`;
    byId("previous-page").ariaDisabled = String(read.page === 1);
    byId("next-page").ariaDisabled = String(read.page === read.pages);
    byId("viewer-notes").replaceChildren(
      pageName(read),
      ...cautions(read).map((text) => element("span.caution", {}, text)),
    );
    byId("page-text").textContent = read.text || say("noText");
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(picture);
    image.alt = `${read.document}, ${pageName(read)}`;
    await image.decode().catch(() => {}); // fails only when the next page has taken its place
    const [left, top] = read.highlights.toSorted((a, b) => a[1] - b[1])[0] ?? [0, 0];
    const below = top * image.height - sheet.clientHeight / 3;
    sheet.scrollTo(left * image.width, below > sheet.clientHeight / 4 ? below : 0);
  }

  #zoomBy(step) {
    const sheet = byId("sheet");
    const middle = (sheet.scrollTop + sheet.clientHeight / 2) / sheet.scrollHeight;
    this.#zoom = ZOOMS[ZOOMS.indexOf(this.#zoom) + step] ?? this.#zoom;
    byId("page-image").style.width = byId("zoom").textContent = `${this.#zoom * 100}%`;
    const left = (sheet.scrollWidth - sheet.clientWidth) / 2;
    sheet.scrollTo(left, middle * sheet.scrollHeight - sheet.clientHeight / 2);
  }
}
