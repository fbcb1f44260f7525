// Choosing one document among thousands.

import { Loaded } from "../base/controls.js";
import { Dialog } from "../base/dialogs.js";
import { html, useState } from "../base/view.js";
import { matcher, say } from "../base/words.js";
import { useDocuments } from "./collections.js";

const LISTED = 30;

/** `none` words the choice of no document, for which `onPick` gets null. */
export function DocumentPicker({ title, collection, none, onPick, onClose }) {
  const [search, setSearch] = useState("");
  const loaded = useDocuments(collection);
  const choice = (name, text = name) => {
    const pick = () => {
      onPick(name);
      onClose();
    };
    return html`<li><button type="button" class="quiet" onClick=${pick}>${text}</button></li>`;
  };
  const list = (documents) => {
    const matches = matcher(search);
    const found = documents.filter((entry) => matches(`${entry.document} ${entry.title}`));
    return html`
      <ul class="picker">${choice(null, none)}${found.slice(0, LISTED).map((entry) => choice(entry.document))}</ul>
      ${found.length > LISTED && html`<p class="hint">${say("typeToNarrow", { count: found.length - LISTED })}</p>`}`;
  };
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <input type="search" aria-label=${say("findDocument")} placeholder=${say("findDocument")}
        onInput=${({ target }) => setSearch(target.value)} />
      <${Loaded} from=${loaded}>${list}<//>
    <//>`;
}
