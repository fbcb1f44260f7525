// The chat screen: a welcome or a conversation, above the box to type in.

import { amend, go, href } from "../base/address.js";
import { useTitle } from "../base/controls.js";
import { html, useRef } from "../base/view.js";
import { language, say } from "../base/words.js";
import { Composer } from "./composer.js";
import { Conversation } from "./conversation.js";
import { keepSession, queueQuestion, randomId } from "./sessions.js";
import { Welcome } from "./welcome.js";

/** Begins a conversation with this question, from any screen. */
export function askAnew(query, { collection, document }) {
  const id = begin(query, collection);
  queueQuestion(id, { query, collection, document, locale: language() });
  go(href("chat", { id, collection, document }));
}

function begin(title, collection) {
  const id = randomId();
  keepSession({ id, title, collection });
  return id;
}

export function Chat({ query: { id, collection, document } }) {
  const composer = useRef();
  useTitle(say("conversation"));
  const ask = (query) => {
    const session = id ?? begin(query, collection);
    queueQuestion(session, { query, collection, document, locale: language() });
    amend({ id: session });
  };
  return html`
    <main id="chat" class="chat">
      <div class="scroller">
        ${id
          ? html`<${Conversation} key=${id} id=${id} collection=${collection} onEdit=${(text) => composer.current.put(text)} />`
          : html`<${Welcome} collection=${collection} ask=${ask} />`}
      </div>
      <${Composer} handle=${composer} ...${{ id, collection, document, ask }} />
    </main>`;
}
