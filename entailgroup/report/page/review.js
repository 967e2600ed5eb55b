// A person's corrections: the questions that are least sure, and the file that `entailgroup correct` reads.

const CORRECTION_HEADINGS = ["action", "level", "first", "second", "name", "first_text", "second_text"];
const marks = new Map(); // By level and pair. They live only as long as the page.
let isSaved = true;

const markKey = (level, one, other) => [level.name, ...[one, other].sort()].join();

function verdictButtons(level, one, other) {
  const key = markKey(level, one, other);
  function choose(action) {
    if (marks.get(key)?.action === action) marks.delete(key);
    else marks.set(key, { action, level: level.name, first: ids[one], second: ids[other] });
    isSaved = false;
    showMarks();
  }
  const button = (action, label) =>
    html("button.verdict", { "data-key": key, "data-action": action, onclick: () => choose(action) }, label);
  return html("p.verdicts", button("together", `Same ${level.name}`), button("apart", `Not the same ${level.name}`));
}

function showMarks() {
  for (const button of document.querySelectorAll(".verdict")) {
    button.setAttribute("aria-pressed", marks.get(button.dataset.key)?.action === button.dataset.action);
  }
  for (const button of document.querySelectorAll(".save")) {
    fill(button, `Save corrections.csv (${count(marks.size, "mark")})`).disabled = !marks.size;
  }
}

// An apostrophe keeps a spreadsheet from running text as a formula.
const csvCell = (text = "") => `"${text.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;

function saveCorrections() {
  const textOf = (id) => id && headline(ids.indexOf(id));
  const rows = [...data.corrections, ...marks.values()]
    .map((row) => ({ ...row, first_text: textOf(row.first), second_text: textOf(row.second) }))
    .map((row) => CORRECTION_HEADINGS.map((name) => csvCell(row[name])));
  const file = new Blob(["\ufeff", [CORRECTION_HEADINGS, ...rows].join("\r\n"), "\r\n"], { type: "text/csv" });
  html("a", { href: URL.createObjectURL(file), download: "corrections.csv" }).click();
  isSaved = true;
}

const saveBar = () =>
  html(
    "p.saving",
    html("button.save", { onclick: saveCorrections }),
    html("small", "Then run: entailgroup correct FOLDER --from corrections.csv"),
  );

function reviewView() {
  const card = ({ first, second, is_joined, score }) =>
    pair(
      { source: first, target: second, score, kind: "question", words: is_joined ? "joined" : "kept apart" },
      verdictButtons(mainLevel, first, second),
    );
  return [
    heading("Check the least sure", "Joins that may be wrong, and ones that may be missing. Those that matter most come first."),
    saveBar(),
    data.questions.length ? paged(data.questions, card, 20) : html("p.note", "Nothing is in doubt."),
  ];
}

addEventListener("beforeunload", (event) => !isSaved && marks.size && event.preventDefault());
addEventListener("click", showMarks); // "Show more" brings further buttons.
