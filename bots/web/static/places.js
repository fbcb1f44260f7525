// A place is a page of one edition, with what to highlight: `{ document, page, query }`.

import { say } from "./words.js";

/** From an image address in an answer. */
export function placeAt(address) {
  const url = new URL(address, location.href);
  const [document, page] = url.pathname.split("/").slice(-2).map(decodeURIComponent);
  return { document, page: Number(page), query: Object.fromEntries(url.searchParams) };
}

export function placeIn({ document, collection, edition }, page = 1, spans = []) {
  const highlight = spans.map((span) => span.join("-")).join(",");
  return { document, page, query: { collection, edition, highlight } };
}

export function readPage(api, { document, page, query }) {
  return api.json(`/api/documents/${encodeURIComponent(document)}/pages/${page}`, { query });
}

export async function drawPage(api, { document, page, query }) {
  const path = `/api/agent/document/${encodeURIComponent(document)}/${page}`;
  return (await api.send(path, { query })).blob();
}

export function pageName({ page, label }) {
  return say(label && label !== String(page) ? "pageAndLabel" : "page", { page, label });
}

/** What a reader should know before trusting a page, from what `readPage` gave. */
export function cautions({ current, edition, role, ocr }) {
  const notes = [
    !current && say("oldEdition", { edition }),
    role !== "content" && say(role),
    ocr && say("ocr"),
  ];
  return notes.filter(Boolean);
}
