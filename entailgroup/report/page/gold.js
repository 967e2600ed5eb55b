// The view of the scores against gold labels, and of the costliest mistakes.

const RATES = {
  precision: "pair precision",
  recall: "pair recall",
  f1: "pair F1",
  bcubed_f1: "B-cubed F1",
  ari: "adjusted Rand",
};

function goldView() {
  const { scores } = gold;
  const theirs = (item) => html("bdi", gold.labels[item] ?? "Alone in the gold");
  const ours = (item) => (isLone(mainLevel.groupOf[item]) ? "Left alone" : groupLink(mainLevel.groupOf[item]));
  return [
    heading("Against the gold", [
      `It labels ${number(gold.covered)} of ${count(texts.length, noun)}, and is set against the run's ${mainLevel.name}s. `,
      data.tuned && "The run's settings were tuned on gold labels, so these scores are optimistic.",
    ]),
    html(
      "div.tiles",
      Object.entries(RATES).map(([key, label]) => tile(scores[key].toFixed(3), label)),
      tile(number(scores.groups_found), `of ${number(scores.gold_groups)} groups found`),
    ),
    html(
      "div.columns",
      section("Worst merges", "Groups that mix several gold groups.", mistakes(gold.merges, ours, theirs, "wrong pair")),
      section("Worst splits", "Gold groups that were broken up.", mistakes(gold.splits, theirs, ours, "missed pair")),
    ),
  ];
}

function mistakes(found, wholeName, partName, unit) {
  const part = (items) => [
    html("p.note", partName(items[0]), ` · ${count(items.length, noun)}`),
    paged(items, (item) => sentence(item), 1),
  ];
  const card = ({ pairs, parts }) =>
    html(
      "div.card.mistake",
      html("div.meta", html("h3", wholeName(parts[0][0])), html("small", count(pairs, unit))),
      paged(parts, part, 4, "other parts"),
    );
  return found.length ? paged(found, card, 5) : html("p.card", "None.");
}
