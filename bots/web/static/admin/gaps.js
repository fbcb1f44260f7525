import { Button, Loaded, Paged, SearchBox, Table } from "../base/controls.js";
import { html, useWorkspace } from "../base/view.js";
import { day, matcher, number, say } from "../base/words.js";
import { useReport } from "./report.js";

export function Gaps({ query }) {
  const { api } = useWorkspace();
  const download = () => api.download("gaps.csv", "/api/admin/gaps", { format: "csv" });
  const row = ({ question, similar, count, down_votes, last_asked }) => [
    html`<div class="wide">${question}${similar.length > 0 && html`<p class="hint">${similar.join(" / ")}</p>`}</div>`,
    number(count),
    number(down_votes),
    day(`${last_asked}T00:00`),
  ];
  const header = ["question", "timesAsked", "downVotes", "lastAsked"].map((name) => say(name));
  const list = ({ gaps }) => {
    if (!gaps.length) return html`<p>${say("noGaps")}</p>`;
    const matches = matcher(query.q);
    const found = gaps.filter((gap) => matches([gap.question, ...gap.similar].join(" ")));
    return html`
      <div class="row filters">
        <${SearchBox} value=${query.q} label=${say("search")} />
        <${Button} icon="download" onClick=${download}>${say("downloadCsv")}<//>
      </div>
      <${Paged} items=${found} part=${query.part}>${(shown) => html`<${Table} header=${header} rows=${shown.map(row)} />`}<//>`;
  };
  return html`<${Loaded} from=${useReport("gaps")}>${list}<//>`;
}
