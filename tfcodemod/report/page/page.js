"use strict";
const form = document.querySelector("form");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const ruleRows = all("tr[data-rule]");
const files = all(".file").map((element) => ({
  element,
  row: document.getElementById(`row-${element.id}`),
  path: element.dataset.path.toLowerCase(),
  findings: all(".findings li", element).map((item) => ({
    item,
    ...item.dataset,
    text: item.textContent.toLowerCase(),
  })),
}));
const total = files.flatMap((file) => file.findings).length;
const shownFiles = () => files.map((file) => file.element).filter((element) => !element.hidden);

function showCounts(row, findings) {
  row.hidden = findings.length === 0;
  for (const cell of all("[data-work]", row)) {
    cell.textContent = findings.filter(({ work }) => work === cell.dataset.work).length || "";
  }
}

function filter() {
  const chosen = new FormData(form);
  const kinds = chosen.getAll("work");
  const rule = chosen.get("rule");
  const text = chosen.get("text").trim().toLowerCase();
  const onlyByText = !rule && kinds.length === form.elements.work.length;
  const byRule = new Map(ruleRows.map((row) => [row.dataset.rule, []]));
  for (const { element, row, path, findings } of files) {
    const left = findings.filter((finding) => {
      const matches =
        kinds.includes(finding.work) &&
        (!rule || finding.rule === rule) &&
        (path.includes(text) || finding.text.includes(text));
      finding.item.hidden = !matches;
      return matches;
    });
    for (const finding of left) byRule.get(finding.rule).push(finding);
    // A file can change, or be new, for the sake of a finding in another one.
    element.hidden = left.length === 0 && !(onlyByText && path.includes(text));
    if (row) showCounts(row, left);
  }
  for (const row of ruleRows) showCounts(row, byRule.get(row.dataset.rule));
  form.elements.shown.value = `${[...byRule.values()].flat().length} of ${total} shown`;
  labelExpander();
}

function labelExpander() {
  const allOpen = shownFiles().every((file) => file.open);
  form.elements.expand.textContent = allOpen ? "Close all" : "Open all";
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", () => setTimeout(filter));
form.elements.expand.addEventListener("click", () => {
  const open = shownFiles().some((file) => !file.open);
  for (const file of shownFiles()) file.open = open;
});
document.addEventListener("click", () => setTimeout(labelExpander));
for (const row of ruleRows) {
  row.querySelector("button").addEventListener("click", () => {
    form.elements.rule.value = row.dataset.rule;
    filter();
  });
}
for (const link of all("a[href^='#']")) {
  link.addEventListener("click", () => (document.querySelector(link.hash).open = true));
}
form.hidden = false;
filter();
