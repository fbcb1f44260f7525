// The list of documents with their editions. Admins can also add, roll back and remove.

import { renderChanges } from "./changes.js";
import { byId, element, icon, toast } from "./dom.js";
import { placeIn } from "./places.js";
import { Uploads, describeReport } from "./uploads.js";
import { language, say } from "./words.js";

export class Library {
  /** `onChange` is called with the collection that has changed. */
  constructor(api, viewer, access, onChange) {
    Object.assign(this, { api, viewer, access, onChange });
    this.uploads = access.admin && new Uploads(api, access.max_pdf_mb, onChange);
    byId("adding").hidden = !access.admin;
  }

  show(collection, documents) {
    byId("into").value = collection;
    byId("drop-hint").textContent = say("dropHint", { limit: this.access.max_pdf_mb });
    byId("library-hint").textContent = [
      say("documents", { count: documents.length }),
      !this.access.admin && say("adminsAdd"),
    ].filter(Boolean).join(" · ");
    byId("documents").replaceChildren(...documents.map((entry) => this.#card(entry)));
  }

  #card(entry) {
    const { admin } = this.access;
    const facts = [
      describeReport(entry),
      entry.editions.length > 1 && say("edition", entry),
      new Date(entry.added_at).toLocaleDateString(language(), { dateStyle: "medium" }),
    ];
    const changes = element("div.changes");
    const actions = [
      entry.edition > 1 && action("whatChanged", () => this.#toggleChanges(entry, changes)),
      admin && action("newEdition", () => this.#pickEdition(entry)),
      admin && action("remove", () => this.#remove(entry)),
    ];
    const onclick = () => this.viewer.open(placeIn(entry));
    const details = element(
      "div.details",
      {},
      element("button.name", { onclick }, entry.document),
      element("div.status", {}, facts.filter(Boolean).join(" · ")),
      entry.editions.filter((e) => e.edition !== entry.edition).map((e) => this.#edition(entry, e)),
    );
    return element("li", {}, icon("page"), details, element("div.row", {}, actions), changes);
  }

  #edition({ collection }, other) {
    const { document, edition } = other;
    const onclick = () => this.viewer.open(placeIn({ ...other, collection }));
    const rollBack = () => this.#change("POST", "/rollback", { document, collection }, edition);
    return element(
      "div.row",
      {},
      element("button.quiet", { onclick }, `${say("edition", other)} · ${document}`),
      this.access.admin && action("makeCurrent", rollBack),
    );
  }

  async #toggleChanges({ document, collection }, holder) {
    if (holder.hasChildNodes()) return holder.replaceChildren();
    holder.append(element("p.hint", {}, say("comparing")));
    const path = `/api/documents/${encodeURIComponent(document)}/changes`;
    try {
      const found = await this.api.json(path, { query: { collection } });
      holder.replaceChildren(...renderChanges(found, this.viewer));
      holder.parentElement.scrollIntoView({ block: "nearest" });
    } catch (error) {
      holder.replaceChildren(element("p.problem", {}, error.message));
    }
  }

  #pickEdition({ document, collection }) {
    const picker = element("input", { type: "file", accept: byId("files").accept });
    picker.onchange = () => this.uploads.add(picker.files[0], { collection, replaces: document });
    picker.click();
  }

  #remove(entry) {
    const dialog = byId("confirm");
    byId("confirm-text").textContent = say("confirmRemoval", entry);
    dialog.returnValue = "";
    dialog.onclose = () => dialog.returnValue && this.#change("DELETE", "", entry);
    dialog.showModal();
  }

  async #change(method, suffix, { document, collection }, edition) {
    const path = `/api/admin/document/${encodeURIComponent(document)}${suffix}`;
    await this.api.send(path, { method, query: { collection, edition } }).catch((error) => {
      toast(error.message);
    });
    this.viewer.close();
    this.onChange(collection);
  }
}

const action = (phrase, onclick) => element("button.quiet", { onclick }, say(phrase));
