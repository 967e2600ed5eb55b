// The view of two items: the path that joins them, or what keeps them apart.

function whyView(...given) {
  const field = (label, at) => html("input", { "aria-label": label, placeholder: label, value: given[at] ?? "" });
  const fields = ["First id", "Second id"].map(field);
  function onsubmit(event) {
    event.preventDefault();
    location.hash = address("why", ...fields.map((input) => input.value.trim()));
  }
  const unknown = given.find((id) => itemNamed(id) < 0);
  return [
    heading("Why these two?", PICK_HINT),
    html("form", { onsubmit }, fields, html("button", "Explain")),
    unknown !== undefined
      ? html("p", `No ${noun} has the id “${unknown}”.`)
      : given.length === 2 && explanation(...given.map(itemNamed)),
  ];
}

const corrected = ({ action, first, second, level }) => `the correction “${action} ${first} ${second} (${level})”`;

// As `entailgroup why` gives it.
function reasonApart(level, start, end) {
  const ends = [level.groupOf[start], level.groupOf[end]];
  const spans = (one, other) =>
    level.groupOf[one] !== level.groupOf[other] && [one, other].every((item) => ends.includes(level.groupOf[item]));
  const parting = data.corrections.find(
    (one) =>
      one.action === "apart" &&
      (levelNamed(one.level) ?? facts).depth >= level.depth &&
      spans(ids.indexOf(one.first), ids.indexOf(one.second)),
  );
  if (parting) return `${corrected(parting)} keeps them so`;
  const { first, second, score, reason } = level.refusals;
  const row = first.findIndex((item, at) => spans(item, second[at]));
  const values = {
    groups: ends.map((group) => `${level.name} ${group.id} (${group.name})`).join(" and "),
    first: ids[first[row]],
    second: ids[second[row]],
    score: score[row]?.toFixed(2),
  };
  const filled = (message) => message.replace(/\{(\w+)[^}]*\}/g, (_, name) => values[name]);
  if (row >= 0) return filled(data.reasons[reason[row]]);
  if (data.by && data.by.indices[start] !== data.by.indices[end]) return `they differ in ${data.by.name}`;
  const days = Math.abs(Date.parse(dateOf(start)) - Date.parse(dateOf(end))) / DAY_MS;
  return level.name !== "topic" && days > (data.window ?? Infinity) ? `they are ${days} days apart` : filled(level.uncompared);
}

const ANSWERS = {
  fact: hasArticles ? "They are copies of one article." : "They say the same thing.",
  event: hasArticles ? "They report the same event." : "They report the same event, but say different things.",
  topic: "They are different events, on the same topic.",
};

function explanation(start, end) {
  const group = sharedGroup(start, end);
  const apart = levels.slice(0, group?.level.depth).toReversed();
  const reasons = apart.map((level) => html("p.reason", `Not one ${level.name}: ${reasonApart(level, start, end)}.`));
  const sideOf = (dispute, item) => dispute.sides.findIndex((side) => side.members.includes(item));
  const rivalries = disputes.filter((one) => sideOf(one, start) !== sideOf(one, end) && Math.min(sideOf(one, start), sideOf(one, end)) >= 0);
  const steps = group ? pathBetween(start, end, group) : [];
  const isStep = ({ action, first, second }) =>
    action === "together" && steps.some(({ from, to }) => [first, second].every((id) => [ids[from], ids[to]].includes(id)));
  const step = ({ from, to, link }) => [
    html("div.step", relation(link, link.kind === "entails" && link.source !== from ? "follows from" : undefined)),
    html("div.card", sentence(to)),
  ];
  return [
    section(
      group ? ANSWERS[group.level.name] : "They share no group.",
      "",
      data.corrections.filter(isStep).map((one) => html("p.reason", `${capital(corrected(one))} joins them.`)),
      reasons,
      html("div.both", [start, end].map((item) => placedSentence(item))),
      start !== end && [verdictButtons(mainLevel, start, end), saveBar()],
    ),
    listing("They are on two sides", "", rivalries, disputeCard),
    steps.length &&
      section(
        `The path: ${count(steps.length, "link")}`,
        groupLink(group),
        html("div.path", html("div.card", sentence(start)), paged(steps, step)),
      ),
  ];
}
