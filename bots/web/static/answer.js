// One reply: its text, a card for each citation, other pages, and its buttons.

import { element, icon } from "./dom.js";
import { renderMarkdown, tableOf } from "./markdown.js";
import { cautions, pageName, placeAt, readPage } from "./places.js";
import { say } from "./words.js";

const CELL_SEPARATOR = /(?<=^| )\|(?= |$)/;
const FEEDBACK = ["helpful", "unhelpful", "ask_person"];

export function renderAnswer(reply, { api, viewer, press }) {
  const cite = (number) => {
    const citation = reply.citations[number - 1];
    if (!citation) return null;
    const title = `${citation.document}, ${pageName(citation)}`;
    const onclick = () => viewer.open(placeAt(citation.image));
    return element("button.mark", { title, ariaLabel: title, onclick }, String(number));
  };
  const blocks = renderMarkdown(reply.body, cite);
  // How the answer was made is said in a last paragraph in italics, which goes below the sources.
  const note = /(^|\n\n)_[^\n]+_$/.test(reply.body) && element("div.note", {}, blocks.pop());
  const others = reply.images
    .map(placeAt)
    .filter((place) => !reply.citations.some((citation) => isOnPage(citation, place)));
  return element(
    `div.answer.${reply.outcome}`,
    {},
    element("div.prose", {}, blocks),
    reply.mentions.length > 0 && element("p.mentions", {}, reply.mentions.join(", ")),
    reply.citations.map((citation, index) => citationCard(citation, index + 1, api, viewer)),
    others.length > 0 && element("div.row", {}, others.map((p) => pageButton(p, others, viewer))),
    note,
    reply.choices.length > 0 &&
      element("div.row.choices", {}, reply.choices.map((choice) => choiceButton(choice, press))),
  );
}

function isOnPage(citation, { document, page, query }) {
  const sameEdition = citation.document === document && citation.edition === Number(query.edition);
  return sameEdition && citation.page === page;
}

function citationCard(citation, number, api, viewer) {
  const place = placeAt(citation.image);
  const source = element(
    "button.source",
    {},
    element("span.mark", {}, String(number)),
    element("span.name", {}, citation.document),
    element("span.page", {}, pageName(citation), icon("right")),
  );
  const card = element("figure.citation", {}, source, quotation(citation));
  // The whole card opens the page, except for someone who is selecting its words to copy them.
  card.onclick = (event) => {
    if (source.contains(event.target) || getSelection().isCollapsed) viewer.open(place, card);
  };
  // Asked for now, since an edition that was current at the time may no longer be.
  whenSeen(card, async () => {
    const notes = await readPage(api, place).then(cautions, (error) =>
      error.status === 404 ? [say("removedSince")] : [],
    );
    source.after(...notes.map((text) => element("span.caution", {}, text)));
  });
  return card;
}

/** A table's rows are set as a table, under the header that the context gives for them. */
function quotation({ quote, context }) {
  const lines = quote.split("\n");
  const above = context.split("\n").filter((line) => line && !lines.includes(line));
  const width = (line) => line?.split(CELL_SEPARATOR).length;
  if (width(lines[0]) > 1 && width(above.at(-1)) === width(lines[0])) lines.unshift(above.pop());
  const blocks = [];
  while (lines.length) {
    const end = lines.findIndex((line) => width(line) === 1 || width(line) !== width(lines[0]));
    const run = lines.splice(0, end < 0 ? lines.length : end || 1);
    const rows = run.map((line) => line.split(CELL_SEPARATOR));
    blocks.push(run.length > 1 ? tableOf(rows) : element("p", {}, run));
  }
  return [
    above.length > 0 && element("p.context", {}, above.join(" · ").replaceAll(" > ", " › ")),
    element("blockquote", {}, blocks),
  ];
}

function whenSeen(node, action) {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    action();
  });
  observer.observe(node);
}

function pageButton(place, all, viewer) {
  const { edition } = place.query;
  const comparing = all.some((other) => other.query.edition !== edition);
  const name = [place.document, comparing && say("edition", { edition }), pageName(place)];
  const onclick = () => viewer.open(place);
  return element("button", { onclick }, icon("page"), name.filter(Boolean).join(", "));
}

function choiceButton(choice, press) {
  const isFeedback = FEEDBACK.includes(choice.kind);
  const look = isFeedback ? "button.quiet" : choice.kind === "cancel" ? "button" : "button.primary";
  const button = element(look, {}, isFeedback && icon(choice.kind), choice.label);
  button.onclick = async () => {
    if (!(await press(choice))) return;
    for (const other of button.parentElement.children) {
      other.ariaPressed = String(other === button);
      other.disabled = !isFeedback;
    }
  };
  return button;
}
