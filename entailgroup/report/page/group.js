// The view of one group: what is agreed, what is disputed, who ran it, and its graph.

const GOLDEN_ANGLE = 137.5;

function groupView(group, sought) {
  const [first] = group.members;
  if (isLone(group)) return [heading(`A lone ${noun}`), placedSentence(first)];
  const parts = partsOf(group);
  const joined = parts.filter((part) => !isLone(part));
  const partLevel = parts[0].level;
  const hues = new Map(joined.map((part, at) => [part, (215 + GOLDEN_ANGLE * at) % 360]));
  const hasEvents = parts.length > 1 && partLevel !== facts;
  const tinted = (part) =>
    html("div.tinted", { "--hue": hues.get(part) }, hasEvents ? groupCard(part) : agreement(part));
  const isOwn = ({ members }) => group.level.groupOf[members[0]] === group;
  // The facts on a side of a dispute are shown there, and not as agreed.
  const undisputed = (some) => some.filter((part) => hasArticles || !disputed.has(part.members[0]));
  const [repeated, once] = hasArticles ? ["Wire copies", "Articles"] : ["Agreed", "Said once"];
  return [
    trail(groupsAround(first).filter((around) => around.members.length > group.members.length)),
    heading(html("bdi", titleOf(group)), [
      `${capital(group.level.name)} ${group.id} · `,
      titleOf(group) !== group.name && [html("bdi", group.name), " · "],
      summary(group, parts),
    ]),
    group.members.includes(sought) && html("div.card.sought", sentence(sought)),
    html(
      "div.columns",
      html(
        "div",
        hasEvents && listing("Events", "Happenings of the same kind.", joined, tinted, 10),
        listing("Disputed", "What differs is marked.", disputesOf(group), disputeCard, 3),
        listing("Agreed", "Statements that several outlets make.", statements.filter(isOwn), statementCard, 4),
        !hasEvents && listing(repeated, `Each card is one ${hasArticles ? "article" : "fact"}, told more than once.`, undisputed(joined), tinted, 5),
        listing(once, "", undisputed(parts.filter(isLone)), groupCard, 10),
      ),
      html("div", timeline(group), outletList(group), graph(group, parts, (item) => hues.get(partLevel.groupOf[item]))),
    ),
  ];
}

const agreement = (fact) => html("div.card", paged(fact.members, (item) => sentence(item), 6));
