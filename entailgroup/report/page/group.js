// The view of one group: what is agreed, what is disputed, and its graph.

const GOLDEN_ANGLE = 137.5;

function groupView(group) {
  const [first] = group.members;
  if (isLone(group)) return [heading("A lone sentence"), placedSentence(first)];
  const parts = partsOf(group);
  const joined = parts.filter((part) => !isLone(part));
  const partLevel = parts[0].level;
  const hues = new Map(joined.map((part, at) => [part, (215 + GOLDEN_ANGLE * at) % 360]));
  const hasEvents = parts.length > 1 && partLevel !== facts;
  const tinted = (part) =>
    html("div.tinted", { "--hue": hues.get(part) }, hasEvents ? groupCard(part) : agreement(part));
  return [
    trail(groupsAround(first).filter((around) => around.members.length > group.members.length)),
    heading(html("bdi", group.name), `${capital(group.level.name)} ${group.id} · ${summary(group, parts)}`),
    html(
      "div.columns",
      html(
        "div",
        hasEvents && listing("Events", "Happenings of the same kind.", joined, tinted, 10),
        listing("Disputed", "The differing words are marked.", conflictsOf(group), pair, 3),
        !hasEvents && listing("Agreed", "Each card is one fact, told more than once.", joined, tinted, 5),
        listing("Said once", "", parts.filter(isLone), groupCard, 10),
      ),
      html(
        "div.beside",
        section(
          "How it holds together",
          `A circle is a sentence, and a colour is ${hasEvents ? "an event" : "a fact"}.`,
          graph(group, (item) => hues.get(partLevel.groupOf[item])),
        ),
      ),
    ),
  ];
}

const agreement = (fact) => html("div.card", paged(fact.members, (item) => sentence(item), 6));
