import { Loaded, Table } from "../base/controls.js";
import { html } from "../base/view.js";
import { language, number, say } from "../base/words.js";
import { useReport } from "./report.js";

export const Usage = () => html`<${Loaded} from=${useReport("usage")}>${report}<//>`;

function report({ usage, month, budget }) {
  const spent = usage
    .filter((line) => line.month === month)
    .reduce((sum, line) => sum + line.tokens, 0);
  const hasPrices = usage.some(({ cost }) => cost !== null);
  const header = [
    "month",
    "channel",
    "questions",
    "inputTokens",
    "outputTokens",
    hasPrices && "cost",
  ];
  const row = (line) => [
    line.month,
    `${line.platform} · ${line.channel || say("privateChats")}`,
    ...[line.questions, line.input_tokens, line.output_tokens].map(number),
    ...(hasPrices
      ? [
          line.cost.toLocaleString(language(), {
            minimumFractionDigits: 2,
            maximumFractionDigits: 4,
          }),
        ]
      : []),
  ];
  const amounts = { count: spent, budget: budget === null ? null : number(budget) };
  return html`
    <p>${say(budget === null ? "spentWithoutBudget" : "spent", amounts)}</p>
    ${budget > 0 && html`<progress max=${budget} value=${spent} aria-label=${say("spent", amounts)} />`}
    ${usage.length > 0 && html`<${Table} header=${header.filter(Boolean).map((name) => say(name))} rows=${usage.map(row)} />`}
    ${!hasPrices && html`<p class="hint">${say("noPrices")}</p>`}`;
}
