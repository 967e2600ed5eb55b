// The overview and the lists. Each view takes the parts of its address, and returns its content.

const MEANINGS = {
  fact: hasArticles ? "Copies of one article." : "Sentences that say the same thing.",
  event: `${capital(noun)}s about the same happening.`,
  topic: "Happenings of the same kind.",
};
const PICK_HINT = `Click the ids of any two ${noun}s to see why they are together or apart.`;

function overview() {
  const { name, joined, groups } = mainLevel;
  const repeated = mainLevel === facts || hasArticles ? [] : facts.joined.filter((fact) => !disputed.has(fact.members[0]));
  const alone = number(groups.length - joined.length);
  const counter = (total, word, view) => tile(number(total), plural(total, word), address(view));
  return [
    heading(`${count(texts.length, noun)}: ${count(joined.length, name)}, and ${alone} alone`, PICK_HINT),
    html(
      "div.tiles",
      levels.toReversed().map((level) => counter(level.joined.length, level.name, level.name)),
      counter(disputes.length, "dispute", "conflicts"),
      gold && tile(gold.scores.f1.toFixed(3), data.tuned ? "F1 against gold, tuned on it" : "F1 against gold", address("gold")),
    ),
    html(
      "div.columns",
      html("div", listing(`Largest ${name}s`, MEANINGS[name], joined, groupCard, 10) || loneListing(mainLevel)),
      html(
        "div",
        listing("Disputed", "The most reported first. What differs is marked.", disputes, disputeCard, 3),
        listing("Agreed", "The statements that most outlets make.", statements, statementCard, 3),
        listing("Agreed", "The facts that are repeated most.", repeated, groupCard, 3),
        section("Group sizes", `How many ${name}s have so many ${noun}s.`, sizeChart(groups)),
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

function levelView(level, id, sought) {
  const group = level.groups.find((group) => `${group.id}` === id);
  if (group) return groupView(group, ids.indexOf(sought));
  const title = `${count(level.joined.length, level.name)} of two or more`;
  return [heading(title, MEANINGS[level.name]), html("div.grid", paged(level.joined, groupCard)), loneListing(level)];
}

const conflictsView = () => [
  heading(count(disputes.length, "dispute"), "Questions on which the reports of one event differ, the most reported first."),
  paged(disputes, disputeCard),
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
  const [found, words] = [search(query), wordsOf(plain(query))];
  const matches = (word) => words.some((wanted) => word.includes(wanted));
  return [
    heading(`${count(found.length, noun)} found`, PICK_HINT),
    paged(found, (item) => placedSentence(item, marked(texts[item], matches))),
  ];
}
