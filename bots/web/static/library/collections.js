// Collections: their documents, their names, and who can read them.

import { Icon } from "../base/controls.js";
import { useLoaded } from "../base/loading.js";
import { html, useWorkspace } from "../base/view.js";
import { dotted, say } from "../base/words.js";

export const DEFAULT_COLLECTION = "default";
const LISTED_PAGES = 10;
const STARTING_POLL_MS = 2000;

/** The one that this tab's library last showed. Only the admin's own choice ever changes it. */
export const libraryCollection = () => sessionStorage.getItem("collection");
export const keepLibraryCollection = (name) => sessionStorage.setItem("collection", name);

export const isCollectionName = (name) => /^[\p{L}\p{N}_-]{1,64}$/u.test(name.normalize("NFC"));

/** The known collection that `typed` means, if any. The server has the same rule, and decides. */
export function knownAs(typed, collections) {
  const name = typed.normalize("NFC");
  return collections.includes(name)
    ? name
    : collections.find((known) => known.toLowerCase() === name.toLowerCase());
}

/** Like `useLoaded`. It follows the library, and never gives another collection's documents. */
export function useDocuments(typed = DEFAULT_COLLECTION) {
  const { api, access } = useWorkspace();
  const collection = knownAs(typed, access.collections);
  const { value, error } = useLoaded(
    async (signal) => {
      const listed =
        collection && (await api.json("/api/documents", { query: { collection }, signal }));
      return { collection, documents: listed?.documents ?? [] };
    },
    [collection, access.revision],
  );
  return { value: value && value.collection === collection ? value.documents : undefined, error };
}

/** Whether `serve` is still adding its first files. Undefined until that is known. */
export function useIsStarting(matters) {
  const { refresh } = useWorkspace();
  const look = async (signal) => {
    if (!matters) return undefined;
    const readiness = await fetch("./readyz", { signal }).then(
      (response) => response.json(),
      () => ({}),
    );
    refresh();
    return Boolean(readiness.problems?.start);
  };
  return useLoaded(look, [matters], (isStarting) => isStarting && STARTING_POLL_MS).value;
}

export function Audience({ collection, isNew }) {
  const isOpen = collection === DEFAULT_COLLECTION;
  const text = say(isOpen ? "openToAll" : "openToSome", { collection });
  return html`
    <p class="audience ${isOpen ? "open" : ""}">
      <${Icon} name=${isOpen ? "people" : "lock"} /><span>${isNew && `${say("newCollection")} `}${text}</span>
    </p>`;
}

/** A name to type, the known ones to press, and what the choice means. */
export function CollectionField({ id, label, value, onChange }) {
  const { collections } = useWorkspace().access;
  const typed = value.trim();
  const known = knownAs(typed, collections);
  const choice = (name) =>
    html`<button type="button" class="quiet" aria-pressed=${name === known} onClick=${() => onChange(name)}>${name}</button>`;
  return html`
    <div class="collection-field">
      <div class="row">
        <label for=${id}>${label}</label>
        <input id=${id} value=${value} spellcheck="false" autocapitalize="none" autocomplete="off"
          onInput=${({ target }) => onChange(target.value)} />
        ${collections.length > 1 && collections.map(choice)}
      </div>
      ${
        isCollectionName(typed)
          ? html`<${Audience} collection=${known ?? typed} isNew=${!known} />`
          : html`<p class=${typed ? "problem" : "hint"}>${say("collectionRule")}</p>`
      }
      ${known && known !== typed && html`<p class="hint">${say("sameCollection", { typed, known })}</p>`}
    </div>`;
}

/** The report's lists of pages that were not read in full. Each is also the name of a phrase. */
export const SHORTFALLS = ["unreadable_pages", "partly_read_pages", "unordered_pages"];

export function describeReport({ pages, report }) {
  const listed = ["ocr_pages", "pending_pages", ...SHORTFALLS, "pages_with_omissions"].filter(
    (name) => report[name]?.length,
  );
  return dotted(
    say("pages", { count: pages }),
    report.tables && say("tables", { count: report.tables }),
    ...listed.map((name) =>
      say(name, { count: report[name].length, pages: shortList(report[name]) }),
    ),
    report.warning,
  );
}

const shortList = (pages) =>
  pages.slice(0, LISTED_PAGES).join(", ") + (pages.length > LISTED_PAGES ? ", …" : "");
