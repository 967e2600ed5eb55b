// The pieces that several views share: sentences, pairs and group cards.

const KINDS = {
  entails: "entails",
  paraphrase: "says the same",
  copy: "a copy",
  event: "same event",
  topic: "same topic",
  conflict: "conflicts",
};
const NAMED_PARTS = 6;
const LONGEST_HEADLINE = 220;
const WEB_ADDRESS = /^https?:\/\/\S+$/i;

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
      html("p", html("b", `Now pick a second ${noun} to compare with: `), html("bdi", headline(item))),
      html("button", { tabindex: -1, onclick: () => setPicked(null) }, "Cancel (Esc)"),
    ],
  );
}

function headline(item) {
  const text = texts[item];
  return text.length > LONGEST_HEADLINE ? `${text.slice(0, LONGEST_HEADLINE).toWellFormed()}…` : text;
}

function origin(item) {
  const href = data.addresses[item] ?? "";
  const link = WEB_ADDRESS.test(href) ? html("a", { href, target: "_blank", rel: "noreferrer" }, "open ↗") : href;
  const parts = [outletOf(item), dateOf(item), link].filter(Boolean);
  return parts.length && html("small.origin", parts.map((part) => html("bdi", part)));
}

function sentence(item, content = texts[item]) {
  const label = `Pick ${noun} ${ids[item]} to compare`;
  return html(
    "div.sentence",
    html("button.pick", { title: label, "aria-label": label, onclick: () => pick(item) }, labelOf(item)),
    html("div", html("p", { dir: "auto" }, content), origin(item)),
  );
}

// With an item, the group opens with that in view.
const groupAddress = (group, item) => address(group.level.name, group.id, ...(item === undefined ? [] : [ids[item]]));
const groupLink = (group, item) =>
  html("a", { href: groupAddress(group, item) }, html("small", `${group.level.name} `), html("bdi", group.name));
const trail = (groups, item) => groups.length && html("p.trail", groups.map((group) => groupLink(group, item)));
const placedSentence = (item, content) =>
  html("div.card", sentence(item, content), trail(groupsAround(item), item) || html("p.trail", "Stands alone"));
const relation = (link, words = KINDS[link.kind]) =>
  html(`span.relation.${link.kind}`, words, html("small", ` ${link.score.toFixed(2)}`));

// Two linked items side by side.
function pair(link, ...more) {
  const shared = groupsAround(link.source).filter((group) => group.level.groupOf[link.target] === group);
  return html(
    `div.card.pair.${link.kind}`,
    html("div.meta", relation(link, link.words), trail(shared.slice(-1))),
    html("div.sides", sentence(link.source), sentence(link.target)),
    more,
  );
}

const outletsOf = (items) => [...new Set(items.map(outletOf))].filter(Boolean);

function summary(group, parts) {
  const inside = parts.length > 1 && !hasArticles ? ` in ${count(parts.length, parts[0].level.name)}` : "";
  const [outlets, dates] = [outletsOf(group.members).length, group.members.map(dateOf).filter(Boolean).sort()];
  const span = [...new Set([dates[0], dates.at(-1)])].join(" to ");
  return [count(group.members.length, noun) + inside, outlets && count(outlets, "outlet"), span].filter(Boolean).join(" · ");
}

// An event or a fact is known by its most central text, and a topic by its keywords.
const titleOf = (group) => (group.level.name === "topic" || isRenamed(group) ? group.name : headline(group.members[0]));
const isRenamed = (group) => data.corrections.some(({ name }) => name === group.name);

function groupCard(group) {
  if (isLone(group)) return html("div.card", sentence(group.members[0]));
  const [parts, own] = [partsOf(group), disputesOf(group)];
  const events = parts.filter((part) => part !== group && part.level !== facts && !isLone(part));
  const updates = own.filter(isUpdate).length;
  return html(
    "div.card.group",
    html("h3", html("a", { href: groupAddress(group), dir: "auto" }, titleOf(group))),
    html(
      "div.meta",
      html("small", summary(group, parts)),
      own.length > updates && html("span.relation.conflict", count(own.length - updates, "dispute")),
      updates && html("span.relation", count(updates, "update")),
    ),
    bar(group.members.length / group.level.joined[0].members.length),
    events.length > 1
      ? html("p.chips", events.slice(0, NAMED_PARTS).map((event) => groupLink(event)), events.length > NAMED_PARTS && "…")
      : titleOf(group) === group.name && html("p", { dir: "auto" }, headline(group.members[0])),
  );
}

const isUpdate = (dispute) => dispute.kind === "update";
const bar = (share) => html("div.bar", { "--share": share });

function tile(value, label, href) {
  return html(href ? "a.card" : "div.card", href ? { href } : {}, html("b", value), html("span", label));
}
