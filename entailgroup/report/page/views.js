// The views. Each takes the parts of its address, and returns its content.

const MEANINGS = {
  fact: "Sentences that say the same thing.",
  event: "Sentences about the same happening.",
  topic: "Happenings of the same kind.",
};
const PICK_HINT = "Click the ids of any two sentences to see why they are together or apart.";

function overview() {
  const { name, joined, groups } = mainLevel;
  const repeated = mainLevel === facts ? [] : facts.joined;
  return [
    heading(
      `${count(texts.length, "sentence")} in ${count(joined.length, name)}`,
      `${groups.length > joined.length ? `Left alone: ${number(groups.length - joined.length)}. ` : ""}${PICK_HINT}`,
    ),
    html(
      "div.tiles",
      levels.toReversed().map((level) => tile(number(level.joined.length), `${level.name}s of two or more`, address(level.name))),
      tile(number(conflicts.length), "conflicts", address("conflicts")),
      gold && tile(gold.scores.f1.toFixed(3), "F1 against gold", address("gold")),
    ),
    html(
      "div.columns",
      html("div", listing(`Largest ${name}s`, MEANINGS[name], joined, groupCard, 10) || loneListing(mainLevel)),
      html(
        "div",
        listing("Disputed", "The clearest conflicts, with the differing words marked.", conflicts, pair, 3),
        listing("Agreed", "The facts that are repeated most.", repeated, groupCard, 3),
        section("Group sizes", `How many ${name}s have so many sentences.`, sizeChart(groups)),
      ),
    ),
  ];
}

// The bins double in width: 1, 2, 3–4, 5–8 and so on.
function sizeChart(groups) {
  const bins = [];
  for (const { members } of groups) {
    const bin = Math.ceil(Math.log2(members.length));
    bins[bin] = (bins[bin] ?? 0) + 1;
  }
  const tallest = Math.max(...bins.flat());
  const range = (bin) => (bin > 1 ? `${number(2 ** (bin - 1) + 1)}–` : "") + number(2 ** bin);
  const row = (total = 0, bin) => [html("span", range(bin)), bar(total / tallest), html("small", number(total))];
  return html("div.card.sizes", Array.from(bins, row));
}

const loneListing = (level) => listing("Standing alone", "", level.groups.filter(isLone), groupCard, 10);

function levelView(level, id) {
  const group = level.groups.find((group) => `${group.id}` === id);
  if (group) return groupView(group);
  const title = `${count(level.joined.length, level.name)} of two or more`;
  return [heading(title, MEANINGS[level.name]), html("div.grid", paged(level.joined, groupCard)), loneListing(level)];
}

const conflictsView = () => [
  heading(count(conflicts.length, "conflict"), "Sentences that cannot both be true, the clearest first."),
  paged(conflicts, pair),
];

function weakLinksView(name) {
  const chosen = levelNamed(name) ?? mainLevel;
  const choice = (level) => tab(`Within ${level.name}s`, address("weak", level.name), level === chosen);
  return [
    heading("Weakest links", "The links that hold groups together, the least sure first. Look here for mistakes."),
    levels.length > 1 && html("nav.tabs", { "aria-label": "Level" }, levels.toReversed().map(choice)),
    chosen.links().length ? paged(chosen.links(), pair) : html("p.note", "There are no links at this level."),
  ];
}

function searchView(query = "") {
  const [found, words] = [search(query), wordsOf(query)];
  const matches = (word) => words.some((wanted) => word.includes(wanted));
  return [
    heading(`${count(found.length, "sentence")} found`, PICK_HINT),
    paged(found, (item) => placedSentence(item, marked(texts[item], matches))),
  ];
}

function whyView(...given) {
  const field = (label, at) => html("input", { "aria-label": label, placeholder: label, value: given[at] ?? "" });
  const fields = ["First id", "Second id"].map(field);
  function onsubmit(event) {
    event.preventDefault();
    location.hash = address("why", ...fields.map((input) => input.value.trim()));
  }
  const unknown = given.find((id) => !ids.includes(id));
  return [
    heading("Why these two?", PICK_HINT),
    html("form", { onsubmit }, fields, html("button", "Explain")),
    unknown !== undefined
      ? html("p", `No sentence has the id “${unknown}”.`)
      : given.length === 2 && explanation(...given.map((id) => ids.indexOf(id))),
  ];
}

function explanation(start, end) {
  const group = sharedGroup(start, end);
  const rivals = conflictsOf(facts.groupOf[start]).filter((link) =>
    [link.source, link.target].some((item) => group?.level !== facts && facts.groupOf[item] === facts.groupOf[end]),
  );
  const apart = listing("Their facts conflict", "", rivals, pair);
  if (!group) {
    return [section("Apart", "No chain of kept links joins them.", paged([start, end], (item) => placedSentence(item))), apart];
  }
  const steps = pathBetween(start, end, group);
  const step = ({ from, to, link }) => [
    html("div.step", relation(link, link.kind === "entails" && link.source !== from ? "follows from" : undefined)),
    html("div.card", sentence(to)),
  ];
  return [
    section(
      `In the same ${group.level.name}, ${count(steps.length, "link")} apart`,
      !isLone(group) && groupLink(group),
      html("div.path", html("div.card", sentence(start)), paged(steps, step)),
    ),
    apart,
  ];
}

function goldView() {
  const { scores } = gold;
  const rates = { precision: "pair precision", recall: "pair recall", f1: "pair F1", bcubed_f1: "B-cubed F1", ari: "adjusted Rand" };
  const theirs = (item) => html("bdi", gold.labels[item] ?? "Alone in the gold");
  const ours = (item) => (isLone(mainLevel.groupOf[item]) ? "Left alone" : groupLink(mainLevel.groupOf[item]));
  const mistake = (wholeName, partName, noun) => ({ pairs, parts }) =>
    html(
      "div.card.mistake",
      html("div.meta", html("h3", wholeName(parts[0][0])), html("small", count(pairs, noun))),
      paged(parts, (part) => [
        html("p.note", partName(part[0]), ` · ${count(part.length, "sentence")}`),
        paged(part, (item) => sentence(item), 1),
      ], 3),
    );
  return [
    heading("Against the gold", `It labels ${number(gold.covered)} of ${count(texts.length, "sentence")}.`),
    html(
      "div.tiles",
      Object.entries(rates).map(([key, label]) => tile(scores[key].toFixed(3), label)),
      tile(number(scores.groups_found), `of ${number(scores.gold_groups)} groups found`),
    ),
    html(
      "div.columns",
      html("div", listing("Worst merges", "Groups that mix several gold groups.", gold.merges, mistake(ours, theirs, "wrong pair"), 5)),
      html("div", listing("Worst splits", "Gold groups that were broken up.", gold.splits, mistake(theirs, ours, "missed pair"), 5)),
    ),
  ];
}
