
// The top of the page (score, advice, charts), the notes at its foot, and its start.

const ADVICE_SHOWN = 3;
const WEAK_FILES_SHOWN = 8;
const PARTS = [
  ["detected", "killed"],
  ["survived", "survived"],
  ["uncovered", "no coverage"],
];

const undetected = (group) => group.survived + group.uncovered;

function weakestFirst(groups) {
  const share = (group) => (group.score ? group.detected / (group.detected + undetected(group)) : 2);
  return [...groups].sort((a, b) => share(a) - share(b) || undetected(b) - undetected(a));
}

/** Solid, hatched and hollow, so that it reads without colour. */
function bar(group) {
  const present = PARTS.filter(([part]) => group[part] > 0);
  const label = present.map(([part, name]) => `${group[part]} ${name}`).join(", ") || "no score";
  const parts = present.map(([part]) => el(`span.fill.${part}`, { style: `flex-grow: ${group[part]}` }));
  return el("div.bar", { role: "img", "aria-label": label, title: label }, parts);
}

function scoreCard() {
  const { total } = summary;
  if (!total.score) return el("div.card.score", el("h2", "Mutation score"), el("p.lead", summary.headline));
  const key = ([part, name]) => el("li", el(`span.fill.${part}`), el("b", number(total[part])), ` ${name}`);
  const fact = (value, name) => el("div", el("dt", name), el("dd", value));
  return el(
    "div.card.score",
    el("h2", summary.partial ? "Partial score" : "Mutation score"),
    el("p.figure", { id: "score" }, total.score),
    el("p.lead", `The tests detect ${number(total.detected)} of ${counted(total.detected + undetected(total), "mutant")}.`),
    bar(total),
    el("ul.legend", PARTS.map(key)),
    el(
      "dl.facts",
      fact(total.coveredScore ?? "–", "of covered mutants"),
      fact(number(summary.tests.length), "tests"),
      fact(number(total.unscored), "outside the score"),
    ),
  );
}

function adviceCard(explorer) {
  const weakest = summary.byOperator.filter(undetected).sort((a, b) => undetected(b) - undetected(a));
  if (weakest.length === 0) return null;
  const item = (group) => {
    const operator = operators.get(group.name);
    const missed = [el("b", number(undetected(group))), el("span", `${group.name} missed`)];
    return el(
      "li",
      button(".missed", () => explorer.jumpTo({ operator: group.name }), missed),
      el("div", el("p.fault", prose(operator.fault)), el("p", el("b", "Test: "), prose(operator.advice))),
    );
  };
  return el("div.card.next-tests", el("h2", "Faults that the tests miss most"), el("ol", weakest.slice(0, ADVICE_SHOWN).map(item)));
}

/** A bar chart and its table in one. `label(group)` names a row, which `choose(group)` follows. */
function chart(title, heading, groups, label, choose) {
  const columns = [
    ["total", "Mutants"],
    ["detected", "Killed"],
    ["survived", "Survived"],
    ["uncovered", "No coverage"],
    summary.total.unscored > 0 && ["unscored", "Unscored"],
    ["coveredScore", "Of covered"],
  ].filter(Boolean);
  const cell = (group, part) => {
    const value = group[part] ?? "–";
    return el(`td.n.c-${part}${value === 0 ? ".zero" : ""}`, value.toLocaleString("en"));
  };
  const row = (group) =>
    el(
      "tr",
      el("th", { scope: "row" }, button(".link", () => choose(group), label(group))),
      el("td.c-bar", bar(group)),
      el("td.n.c-score", group.score ?? "–"),
      columns.map(([part]) => cell(group, part)),
    );
  const head = el(
    "tr",
    el("th", { scope: "col" }, heading),
    el("td.c-bar"),
    el("th.n", { scope: "col" }, "Score"),
    columns.map(([part, name]) => el(`th.n.c-${part}`, { scope: "col" }, name)),
  );
  const idle = groups.filter((it) => it.total === 0).map((it) => it.name);
  return el(
    `div.card.chart.of-${heading.toLowerCase()}s`,
    el("h2", title),
    el("table", el("thead", head), el("tbody", groups.filter((it) => it.total > 0).map(row))),
    idle.length > 0 && el("p.meta", `No mutants, and so no score: ${idle.join(", ")}.`),
  );
}

function charts(explorer) {
  const by = (filter) => (group) => explorer.jumpTo({ [filter]: group.name });
  const plain = (group) => el("b", group.name);
  const operator = (group) => [el("b.acronym", group.name), el("span.detail", { title: operators.get(group.name).fault }, spelt(operators.get(group.name).name))];
  const file = (group) => [el("b", fileName(group.name)), el("span.detail", folderName(group.name))];
  const weakFiles = summary.byFile.filter(undetected).slice(0, WEAK_FILES_SHOWN);
  return [
    summary.bySet.length > 0 && chart("By set of operators", "Set", summary.bySet, plain, by("set")),
    chart("By operator", "Operator", weakestFirst(summary.byOperator), operator, by("operator")),
    el(
      "div.pair",
      chart("By API", "API", weakestFirst(summary.byApi), plain, by("api")),
      chart("By category", "Category", weakestFirst(summary.byCategory), plain, by("category")),
    ),
    weakFiles.length > 0 && chart("Weakest files", "File", weakFiles, file, by("file")),
  ];
}

function appendix() {
  const list = (title, items, describe) => {
    const content = () => el("ul.tests", items.map((it) => el("li", describe(it))));
    return items.length > 0 && el("div.card", folded(`${title} (${number(items.length)})`, content));
  };
  return [
    list("Tests set aside, which kill nothing", summary.setAside, (it) => `${it.test.name}: ${it.reason}`),
    list("Skipped code and stale marks", summary.skipped, (it) => `${it.file}:${it.line}: ${it.reason}`),
    list("Unresolved device calls", summary.unresolved, (it) => `${it.file}:${it.line}: ${it.member}`),
    el(
      "p.meta",
      "Score = killed / (killed + survived + no coverage), with time-outs counted as killed. ",
      `Errors, ignored and pending mutants are outside it. Written by hazmut ${summary.version}.`,
    ),
  ];
}

function start() {
  setUpTheme();
  document.title = `${summary.project}: hazmut report`;
  byId("project").textContent = summary.project;
  byId("no-script").remove();
  const explorer = mutants.length > 0 && new Explorer();
  const setAside = summary.setAside.length > 0 && `${counted(summary.setAside.length, "test")} set aside: see the foot of this page.`;
  const notices = [summary.partial, ...summary.notes, setAside].filter(Boolean);
  fill(
    byId("overview"),
    notices.map((text) => el("p.notice", prose(text))),
    el("div.hero", scoreCard(), adviceCard(explorer)),
    explorer && charts(explorer),
  );
  fill(byId("appendix"), appendix());
  if (explorer) explorer.followLink();
}

start();
