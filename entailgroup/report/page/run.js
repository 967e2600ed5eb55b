// The run, and the questions that the views ask of it. Items are known by position.

const data = JSON.parse(byId("data").textContent);
const { ids, texts, gold, noun, disputes, statements } = data;
const lookUp = ({ values, indices }) => (item) => values[indices[item]] ?? "";
const [outletOf, dateOf] = [lookUp(data.outlets), lookUp(data.dates)];
const hasArticles = noun === "article";
const LONGEST_LABEL = 8;
// Long ids, such as links, differ in no one place. Their items go by position.
const labelOf = (item) => (ids[item].length > LONGEST_LABEL ? `#${item + 1}` : ids[item]);
const itemNamed = (id) => (ids.includes(id) ? ids.indexOf(id) : ids.findIndex((_, item) => labelOf(item) === id));

function once(compute) {
  let value;
  return () => (value ??= compute());
}

// For each sentence, the links that touch it.
function touching(links) {
  const index = [];
  for (const link of links) {
    (index[link.source] ??= []).push(link);
    (index[link.target] ??= []).push(link);
  }
  return index;
}

const levels = data.levels.map(({ name, groups, links, refusals, uncompared }, depth) => {
  const level = { name, depth, refusals, uncompared, groupOf: new Array(texts.length) };
  level.groups = groups.ids.map((id, at) => ({ level, id, name: groups.names[at], members: groups.members[at] }));
  for (const group of level.groups) for (const item of group.members) level.groupOf[item] = group;
  level.joined = level.groups.filter((group) => !isLone(group)).sort(largestFirst);
  level.links = once(() =>
    links.sources.map((source, at) => ({
      source,
      target: links.targets[at],
      score: links.percents[at] / 100,
      kind: depth ? name : hasArticles ? "copy" : links.mutual[at] ? "paraphrase" : "entails",
    })),
  );
  level.linksAt = once(() => touching(level.links()));
  return level;
});
const levelNamed = (name) => levels.find((level) => level.name === name);
const mainLevel = levelNamed(data.level);
const facts = levels[0];

const conflicts = disputes.flatMap((dispute) =>
  dispute.conflicts.map(({ first, second, score }) => ({ source: first, target: second, score, kind: "conflict", dispute })),
);
const conflictsAt = touching(conflicts);

function isLone(group) {
  return group.members.length === 1;
}

function largestFirst(one, other) {
  return other.members.length - one.members.length;
}

const otherEnd = (link, item) => (link.source === item ? link.target : link.source);
const groupsAmong = (items, level) => [...new Set(items.map((item) => level.groupOf[item]))];
const sharedGroup = (one, other) =>
  levels.find((level) => level.groupOf[one] === level.groupOf[other])?.groupOf[one];
const keptLinksAt = (item, level) =>
  levels.slice(0, level.depth + 1).flatMap((below) => below.linksAt()[item] ?? []);
const conflictsOf = (group) => [...new Set(group.members.flatMap((item) => conflictsAt[item] ?? []))];
const disputesOf = (group) =>
  [...new Set(conflictsOf(group).map((link) => link.dispute))].sort((one, other) => one.id - other.id);
const disputed = new Set(disputes.flatMap(({ sides }) => sides.flatMap((side) => side.members)));

// The groups of the nearest level below that divides this one. A level that adds nothing is skipped.
function partsOf(group) {
  const divisions = levels.slice(0, group.level.depth).map((level) => groupsAmong(group.members, level));
  return divisions.findLast((parts) => parts.length > 1)?.sort(largestFirst) ?? [group];
}

// The groups around a sentence, widest first. Of equal ones, that nearest the run's level speaks for all.
function groupsAround(item) {
  const distance = (level) => Math.abs(level.depth - mainLevel.depth);
  const groups = levels.toSorted((a, b) => distance(b) - distance(a)).map((level) => level.groupOf[item]);
  const bySize = new Map(groups.map((group) => [group.members.length, group]));
  return [...bySize.values()].filter((group) => !isLone(group)).sort(largestFirst);
}

// The shortest chain of kept links, as steps {from, to, link}, that stays inside a group.
function pathBetween(start, end, group) {
  const reached = new Map([[end, null]]);
  for (const item of reached.keys()) {
    if (item === start) break;
    for (const link of keptLinksAt(item, group.level)) {
      if (!reached.has(otherEnd(link, item))) reached.set(otherEnd(link, item), link);
    }
  }
  const steps = [];
  for (let from = start, link; (link = reached.get(from)); from = steps.at(-1).to) {
    steps.push({ from, to: otherEnd(link, from), link });
  }
  return steps;
}
