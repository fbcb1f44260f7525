// What changed between two editions, each wording with a button to its page.

import { element } from "./dom.js";
import { pageName, placeIn } from "./places.js";
import { say } from "./words.js";

export function renderChanges({ changes, against, ...newer }, viewer) {
  const older = { ...newer, edition: against };
  const side = (wording, edition, tag, phrase) => {
    if (!wording) return null;
    const onclick = () => viewer.open(placeIn(edition, wording.page, wording.spans));
    const button = element("button.quiet", { onclick }, `${say(phrase)} · ${pageName(wording)}`);
    return element("div.side", {}, button, element("p", {}, marked(wording, tag)));
  };
  const entries = changes.map((change) =>
    element(
      "li",
      {},
      change.section && element("p.context", {}, change.section),
      side(change.old, older, "del", change.new ? "was" : "removedText"),
      side(change.new, newer, "ins", change.old ? "now" : "addedText"),
    ),
  );
  const summary = say("changesFound", { count: changes.length, old: against, new: newer.edition });
  return [element("p.hint", {}, summary), element("ol", {}, entries)];
}

function marked({ text, marks }, tag) {
  const characters = Array.from(text); // the offsets count code points
  const edges = [0, ...marks.flat(), characters.length];
  return edges.slice(1).map((end, index) => {
    const piece = characters.slice(edges[index], end).join("");
    return index % 2 ? element(tag, {}, piece) : piece;
  });
}
