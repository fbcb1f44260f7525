// Adding PDFs, one after another, each with a card that shows its progress and then its report.

import { byId, element, icon } from "./dom.js";
import { knows, say } from "./words.js";

export class Uploads {
  #queue = Promise.resolve();

  /** `onAdded` is called with the collection that has changed. */
  constructor(api, maxMegabytes, onAdded) {
    Object.assign(this, { api, maxMegabytes, onAdded });
    const [zone, picker] = [byId("drop-zone"), byId("files")];
    picker.onchange = () => {
      this.#addAll(picker.files);
      picker.value = "";
    };
    byId("library").ondragover = (event) => {
      event.preventDefault();
      zone.classList.add("over");
    };
    byId("library").ondragleave = () => zone.classList.remove("over");
    byId("library").ondrop = (event) => {
      event.preventDefault();
      zone.classList.remove("over");
      this.#addAll(event.dataTransfer.files);
    };
  }

  #addAll(files) {
    for (const file of files) this.add(file, { collection: byId("into").value.trim() });
  }

  /** `fields` may hold `collection`, `replaces` and `password`. */
  add(file, fields, earlierCard = null) {
    const status = element("div.status", {}, say("waiting"));
    const details = element("div.details", {}, element("strong", {}, file.name), status);
    const card = element("li.upload", {}, icon("upload"), details);
    if (earlierCard) earlierCard.replaceWith(card);
    else byId("uploads").append(card);
    card.scrollIntoView({ block: "nearest" });
    const again = (more) => this.add(file, { ...fields, ...more }, card);
    this.#queue = this.#queue.then(async () => {
      const result = await this.#send(file, fields, status).catch((e) => ({ reason: e.message }));
      card.classList.add(result.document ? "done" : "refused");
      card.firstChild.replaceWith(icon(result.document ? "check" : "close"));
      status.replaceChildren(this.#outcome(result));
      if (result.cause?.endsWith("password")) details.append(passwordForm(again));
      if (result.resembles) details.append(replacementOffer(result.resembles, again));
      if (result.document) this.onAdded(result.collection);
    });
  }

  async #send(file, fields, status) {
    if (file.size > this.maxMegabytes * 2 ** 20) return { cause: "too_large" };
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.append(name, value);
    body.append("document_file", file);
    status.replaceChildren(say("uploading"), element("progress"));
    for await (const event of this.api.events("/api/admin/document", { method: "POST", body })) {
      if (event.type !== "progress") return { ...event, ...event.result };
      const bar = element("progress", { max: event.total, value: event.done });
      status.replaceChildren(say("reading", event), bar);
    }
  }

  #outcome(result) {
    if (result.document) return `${say(result.status, result)} · ${describeReport(result)}`;
    const phrase = `refused_${result.cause}`;
    const reason = knows(phrase) ? say(phrase, { limit: this.maxMegabytes }) : result.reason;
    return say("refused", { reason });
  }
}

export function describeReport({ pages, report }) {
  const { tables, ocr_pages: ocr, unreadable_pages: unread, warning } = report;
  const parts = [
    say("pages", { count: pages }),
    tables && say("tables", { count: tables }),
    ocr.length && say("ocrPages", { count: ocr.length }),
    unread.length && say("unread", { pages: unread.join(", ") }),
    warning,
  ];
  return parts.filter(Boolean).join(" · ");
}

function passwordForm(again) {
  const name = say("passwordField");
  // "new-password" keeps a browser from filling in the saved token.
  const input = element("input", { type: "password", autocomplete: "new-password" });
  input.ariaLabel = input.placeholder = name;
  const onsubmit = (event) => {
    event.preventDefault();
    again({ password: input.value });
  };
  return element("form.row", { onsubmit }, input, element("button", {}, say("unlock")));
}

function replacementOffer(document, again) {
  const offer = element(
    "div.row",
    {},
    element("p", {}, say("resembles", { document })),
    element("button.primary", { onclick: () => again({ replaces: document }) }, say("replace")),
    element("button", { onclick: () => offer.remove() }, say("keepBoth")),
  );
  return offer;
}
