// The overview and the lists. Each view takes the parts of its address, and returns its content.

const MEANINGS = {
  fact: "Sentences that say the same thing.",
  event: "Sentences about the same happening.",
  topic: "Happenings of the same kind.",
};
const PICK_HINT = "Click the ids of any two sentences to see why they are together or apart.";

function overview() {
  const { name, joined, groups } = mainLevel;
  const repeated = mainLevel === facts ? [] : facts.joined;
  const alone = number(groups.length - joined.length);
  const counter = (total, noun, view) => tile(number(total), plural(total, noun), address(view));
  return [
    heading(`${count(texts.length, "sentence")}: ${count(joined.length, name)}, and ${alone} alone`, PICK_HINT),
    html(
      "div.tiles",
      levels.toReversed().map((level) => counter(level.joined.length, level.name, level.name)),
      counter(conflicts.length, "conflict", "conflicts"),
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
