// The Markdown of replies, as DOM nodes. Links, images and HTML are not syntax here, but text.

import { element } from "./dom.js";

const FENCE = /^\s*(`{3,})[^`]*$/;
const HEADING = /^#{1,6}\s+(.*)/;
const QUOTE = /^ {0,3}> ?/;
const ITEM = /^( *)(?:[-*+]|(\d{1,9})[.)]) +/;
const RULE = /^ {0,3}(?:-{3,}|\*{3,})\s*$/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const DEEPEST = 8;

const ANY = String.raw`(?:\\.|[^\\])`;
const LETTER = String.raw`[\p{L}\p{N}]`;
const INLINE = new RegExp(
  [
    "\\\\(?<escaped>[!-/:-@[-`{-~])",
    "(?<ticks>`+)(?<code>[^`].*?)\\k<ticks>",
    String.raw`\*\*(?=\S)(?<bold>${ANY}+?)\*\*(?!\*)`,
    String.raw`(?<!\w)\*(?=[^\s*])(?<starred>${ANY}+?)(?<=[^\s*])\*(?!\*)`,
    String.raw`(?<!${LETTER})_(?=\S)(?<italic>${ANY}+?)_(?!${LETTER})`,
    String.raw`\[(?<mark>\d{1,3})\]`,
  ].join("|"),
  "gu",
);

/** `cite(2)` may return a node to stand for the mark `[2]`. */
export function renderMarkdown(text, cite = () => null) {
  return blocks(text.split(/\r?\n/), cite, 0);
}

export function renderInline(text, cite = () => null) {
  const nodes = [];
  let position = 0;
  for (const match of text.matchAll(INLINE)) {
    const { escaped, code, bold, starred, italic = starred, mark } = match.groups;
    nodes.push(text.slice(position, match.index));
    if (escaped) nodes.push(escaped);
    else if (code) nodes.push(element("code", {}, code));
    else if (bold) nodes.push(element("strong", {}, renderInline(bold, cite)));
    else if (italic) nodes.push(element("em", {}, renderInline(italic, cite)));
    else nodes.push(cite(Number(mark)) ?? match[0]);
    position = match.index + match[0].length;
  }
  return [...nodes, text.slice(position)].filter(Boolean);
}

/** Uses up `lines`. */
function blocks(lines, cite, depth) {
  if (depth > DEEPEST) return [paragraph(lines, cite)];
  const nodes = [];
  while (lines.length) {
    const [line] = lines;
    if (!line.trim()) lines.shift();
    else if (FENCE.test(line)) nodes.push(fence(lines));
    else if (RULE.test(line)) nodes.push(lines.shift() && element("hr"));
    else if (HEADING.test(line)) {
      nodes.push(element("h3", {}, renderInline(lines.shift().match(HEADING)[1], cite)));
    } else if (QUOTE.test(line)) {
      const quoted = takeWhile(lines, () => QUOTE.test(lines[0])).map((l) => l.replace(QUOTE, ""));
      nodes.push(element("blockquote", {}, blocks(quoted, cite, depth + 1)));
    } else if (ITEM.test(line)) nodes.push(list(lines, cite, depth));
    else if (startsTable(lines)) nodes.push(table(lines, cite));
    else nodes.push(paragraph(takeWhile(lines, () => !startsBlock(lines)), cite));
  }
  return nodes;
}

function takeWhile(lines, goesOn) {
  const taken = [];
  while (lines.length && goesOn()) taken.push(lines.shift());
  return taken;
}

const startsTable = ([first, second = ""]) => first.includes("|") && TABLE_RULE.test(second);

function startsBlock(lines) {
  const starts = [FENCE, RULE, HEADING, QUOTE, ITEM].some((pattern) => pattern.test(lines[0]));
  return starts || !lines[0].trim() || startsTable(lines);
}

function paragraph(lines, cite) {
  const parts = lines.flatMap((line) => [element("br"), ...renderInline(line.trim(), cite)]);
  return element("p", {}, parts.slice(1));
}

function fence(lines) {
  const [, ticks] = lines.shift().match(FENCE);
  const code = takeWhile(lines, () => !lines[0].trim().startsWith(ticks));
  lines.shift();
  return element("pre", { tabIndex: 0 }, element("code", {}, code.join("\n")));
}

function list(lines, cite, depth) {
  const [, indent, number] = lines[0].match(ITEM);
  const made = number ? element("ol", { start: Number(number) }) : element("ul");
  const isInside = () => !lines[0].trim() || lines[0].startsWith(`${indent}  `);
  for (let item; (item = lines[0]?.match(ITEM)) && !item[2] === !number; ) {
    const first = lines.shift().slice(item[0].length);
    const margin = new RegExp(`^ {0,${item[0].length}}`);
    const rest = takeWhile(lines, isInside).map((line) => line.replace(margin, ""));
    made.append(element("li", {}, blocks([first, ...rest], cite, depth + 1)));
  }
  return made;
}

function table(lines, cite) {
  const [header] = lines.splice(0, 2);
  const rows = [header, ...takeWhile(lines, () => lines[0].includes("|"))];
  const cells = (row) => row.trim().replace(/^\||(?<!\\)\|$/g, "").split(/(?<!\\)\|/);
  return tableOf(rows.map((row) => cells(row).map((cell) => renderInline(cell.trim(), cite))));
}

/** The first row is the header. */
export function tableOf([header, ...rows]) {
  const row = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {}, cell)));
  const made = element("table", {}, row("th", header), rows.map((cells) => row("td", cells)));
  return element("div.table", {}, made);
}
