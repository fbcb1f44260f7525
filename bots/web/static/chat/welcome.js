// What a new conversation shows: how answers are made, and a few things to ask.

import { href } from "../base/address.js";
import { html, useWorkspace } from "../base/view.js";
import { say } from "../base/words.js";
import { useDocuments, useIsStarting } from "../library/collections.js";

export function Welcome({ collection, ask }) {
  const { access } = useWorkspace();
  const { value: documents } = useDocuments(collection);
  const isEmpty = documents?.length === 0;
  const isStarting = useIsStarting(isEmpty);
  const hint = isEmpty ? (isStarting ? "startingHint" : "emptyHint") : `${access.mode}Hint`;
  const isKnown = documents && (!isEmpty || isStarting !== undefined);
  return html`
    <section class="welcome column">
      <h1><span>${say("welcome")}</span> <mark>${say("welcomeMarked")}</mark></h1>
      <p id="welcome-hint">${isKnown && say(hint)}</p>
      <div class="row">
        ${starters(documents ?? []).map((text) => html`<button onClick=${() => ask(text)}>${text}</button>`)}
        ${
          isEmpty &&
          isStarting === false &&
          access.admin &&
          html`
          <a class="button primary" href=${href("library", { collection })}>${say("addFiles")}</a>`
        }
      </div>
    </section>`;
}

function starters(documents) {
  if (!documents.length) return [];
  const isRevised = documents.some((entry) => entry.editions.length > 1);
  const requests = ["listDocuments", "showFirstPage", isRevised && "whatChanged", "help"];
  return requests.filter(Boolean).map((phrase) => say(phrase, documents[0]));
}
