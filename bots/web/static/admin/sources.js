import { Icon, Loaded } from "../base/controls.js";
import { html } from "../base/view.js";
import { dotted, moment, number, say, sayIfKnown } from "../base/words.js";
import { useReport } from "./report.js";

const POLL_MS = 10_000;

export function Sources() {
  const list = ({ sources }) =>
    sources.length
      ? html`<ul class="cards">${sources.map(card)}</ul>`
      : html`<p>${say("noSources")}</p>`;
  return html`<${Loaded} from=${useReport("sources", {}, () => POLL_MS)}>${list}<//>`;
}

function card({ source, collection, passed_at, counts, error, refusals }) {
  const counted = Object.entries(counts)
    .filter(([, count]) => count)
    .map(([name, count]) => `${sayIfKnown(`count_${name}`, name)} ${number(count)}`);
  return html`
    <li class=${error ? "refused" : passed_at && "done"}>
      <${Icon} name=${error ? "close" : passed_at ? "check" : "upload"} />
      <div class="details">
        <strong>${source}</strong> <span class="tag">${collection}</span>
        <p class="status">${passed_at ? dotted(say("lastPass", { when: moment(passed_at) }), ...counted) : say("firstPass")}</p>
        ${error && html`<p class="problem">${say("passFailed", { reason: error })}</p>`}
        ${
          refusals.length > 0 &&
          html`
          <details>
            <summary>${say("refusedFiles", { count: refusals.length })}</summary>
            <ul class="hint">${refusals.map(({ file, reason }) => html`<li>${file}: ${reason}</li>`)}</ul>
          </details>`
        }
      </div>
    </li>`;
}
