// The pieces that several views share: sentences, pairs and group cards.

const KINDS = {
  entails: "entails",
  paraphrase: "says the same",
  event: "same event",
  topic: "same topic",
  conflict: "conflicts",
};
const NAMED_PARTS = 6;

let picked = null;

// The first pick waits, across views, for the second.
function pick(item) {
  const first = picked;
  setPicked(first === null ? item : null);
  if (first !== null && first !== item) location.hash = address("why", ids[first], ids[item]);
}

function setPicked(item) {
  picked = item;
  fill(
    byId("picked"),
    item !== null && [
      html("p", html("b", "Now pick a second sentence to compare with: "), html("bdi", texts[item])),
      html("button", { onclick: () => setPicked(null) }, "Cancel"),
    ],
  );
}

function sentence(item, content = texts[item]) {
  const label = `Pick sentence ${ids[item]} to compare`;
  return html(
    "div.sentence",
    html("button.pick", { title: label, "aria-label": label, onclick: () => pick(item) }, ids[item]),
    html("p", { dir: "auto" }, content),
  );
}

const groupAddress = (group) => address(group.level.name, group.id);
const groupLink = (group) =>
  html("a", { href: groupAddress(group) }, html("small", `${group.level.name} `), html("bdi", group.name));
const trail = (groups) => groups.length && html("p.trail", groups.map(groupLink));
const placedSentence = (item, content) =>
  html("div.card", sentence(item, content), trail(groupsAround(item)) || html("p.trail", "Stands alone"));
const relation = (link, words = KINDS[link.kind]) =>
  html(`span.relation.${link.kind}`, words, html("small", ` ${link.score.toFixed(2)}`));

// Two linked sentences side by side. A conflict has its differing words marked.
function pair(link) {
  const side = (item, other) =>
    sentence(item, link.kind === "conflict" ? markedAgainst(texts[item], texts[other]) : texts[item]);
  const shared = groupsAround(link.source).filter((group) => group.level.groupOf[link.target] === group);
  return html(
    `div.card.pair.${link.kind}`,
    html("div.meta", relation(link), trail(shared.slice(-1))),
    html("div.sides", side(link.source, link.target), side(link.target, link.source)),
  );
}

function summary(group, parts) {
  const inside = parts.length > 1 ? ` in ${count(parts.length, parts[0].level.name)}` : "";
  return count(group.members.length, "sentence") + inside;
}

function groupCard(group) {
  if (isLone(group)) return html("div.card", sentence(group.members[0]));
  const [parts, disputes] = [partsOf(group), conflictsOf(group).length];
  const events = parts.filter((part) => part !== group && part.level !== facts && !isLone(part));
  return html(
    "div.card.group",
    html(
      "div.meta",
      html("h3", html("a", { href: groupAddress(group), dir: "auto" }, group.name)),
      disputes && html("span.relation.conflict", count(disputes, "conflict")),
      html("small", summary(group, parts)),
    ),
    bar(group.members.length / group.level.joined[0].members.length),
    events.length > 1
      ? html("p.chips", events.slice(0, NAMED_PARTS).map(groupLink), events.length > NAMED_PARTS && "…")
      : html("p", { dir: "auto" }, texts[group.members[0]]),
  );
}

const bar = (share) => html("div.bar", { "--share": share });

function tile(value, label, href) {
  return html(href ? "a.card" : "div.card", href ? { href } : {}, html("b", value), html("span", label));
}
