// What changed between two editions, each wording with a button to its page.

import { path } from "../base/api.js";
import { Loaded, Paged, SearchBox } from "../base/controls.js";
import { useLoaded } from "../base/loading.js";
import { html, useEffect, useRef, useWorkspace } from "../base/view.js";
import { matcher, say } from "../base/words.js";
import { addressIn, openPage, pageName } from "../pages/places.js";

export function Changes({ entry: { document, collection }, query }) {
  const { api } = useWorkspace();
  const section = useRef();
  const route = path`/api/documents/${document}/changes`;
  const loaded = useLoaded(
    (signal) => api.json(route, { query: { collection, edition: query.changes }, signal }),
    [],
  );
  useEffect(() => section.current.scrollIntoView(), [loaded.value]);
  const list = ({ changes, against, ...newer }) => {
    const older = { ...newer, edition: against };
    const item = (change) => html`<${Change} ...${{ change, older, newer }} />`;
    const matches = matcher(query.q);
    const found = changes.filter((change) =>
      matches([change.section, change.old?.text, change.new?.text].join(" ")),
    );
    return html`
      <${SearchBox} value=${query.q} label=${say("findChange")} />
      <p class="hint" role="status">${say("changesFound", { count: found.length, old: against, new: newer.edition })}</p>
      <${Paged} items=${found} part=${query.part}>${(shown) => html`<ol>${shown.map(item)}</ol>`}<//>`;
  };
  return html`
    <section class="changes" ref=${section}>
      <h2>${say("changes")}</h2>
      <${Loaded} from=${loaded}>${list}<//>
    </section>`;
}

export const Change = ({ change, older, newer }) => html`
  <li>
    ${change.section && html`<p class="context">${change.section}</p>`}
    ${change.old && side(change.old, older, "del", change.new ? "was" : "removedText")}
    ${change.new && side(change.new, newer, "ins", change.old ? "now" : "addedText")}
  </li>`;

const side = (wording, edition, tag, phrase) => html`
  <div class="side">
    <button class="quiet" onClick=${() => openPage(addressIn(edition, wording.page, wording.spans))}>
      ${edition.coming_on ? say(`${phrase}Coming`, { day: edition.coming_on }) : say(phrase)} · ${pageName(wording)}
    </button>
    <p>${marked(wording, tag)}</p>
  </div>`;

function marked({ text, marks }, tag) {
  const characters = Array.from(text); // the offsets count code points
  const edges = [0, ...marks.flat(), characters.length];
  return edges.slice(1).map((end, index) => {
    const piece = characters.slice(edges[index], end).join("");
    return index % 2 ? html`<${tag}>${piece}<//>` : piece;
  });
}
