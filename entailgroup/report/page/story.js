// When a group's items came out, and who ran them.

const MOST_BINS = 14;
const DAY_MS = 86_400_000;

function timeline(group) {
  const dated = data.dated.filter((item) => group.level.groupOf[item] === group);
  if (!dated.length) return false;
  const day = (item) => (Date.parse(dateOf(item)) - Date.parse(dateOf(dated[0]))) / DAY_MS;
  const width = new Set(dated.map(dateOf)).size > MOST_BINS ? Math.ceil((day(dated.at(-1)) + 1) / MOST_BINS) : 1;
  const bins = [...Map.groupBy(dated, (item) => Math.floor(day(item) / width)).values()];
  const fullest = Math.max(...bins.map((items) => items.length));
  const row = (items) => [
    html("span", dateOf(items[0])),
    bar(items.length / fullest),
    html("small", number(items.length)),
    html("small.who", outletsOf(items).slice(0, NAMED_OUTLETS).join(", ")),
  ];
  return section("Timeline", width > 1 && `A row is up to ${width} days.`, html("div.card.sizes.timeline", bins.map(row)));
}

function outletList(group) {
  const outlets = [...Map.groupBy(group.members.filter(outletOf), outletOf)];
  const chip = ([outlet, items]) =>
    html("a", { href: address("search", `"${outlet}"`) }, html("bdi", outlet), items.length > 1 && html("small", ` ${items.length}`));
  outlets.sort(([, one], [, other]) => other.length - one.length);
  return outlets.length && section("Outlets", "", html("div.card.outlets", paged(outlets, chip, 20)));
}
