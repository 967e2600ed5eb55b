// The view of two sentences: the path that joins them, or what keeps them apart.

function whyView(...given) {
  const field = (label, at) => html("input", { "aria-label": label, placeholder: label, value: given[at] ?? "" });
  const fields = ["First id", "Second id"].map(field);
  function onsubmit(event) {
    event.preventDefault();
    location.hash = address("why", ...fields.map((input) => input.value.trim()));
  }
  const unknown = given.find((id) => !ids.includes(id));
  return [
    heading("Why these two?", PICK_HINT),
    html("form", { onsubmit }, fields, html("button", "Explain")),
    unknown !== undefined
      ? html("p", `No sentence has the id “${unknown}”.`)
      : given.length === 2 && explanation(...given.map((id) => ids.indexOf(id))),
  ];
}

function explanation(start, end) {
  const group = sharedGroup(start, end);
  const rivals = conflictsOf(facts.groupOf[start]).filter((link) =>
    [link.source, link.target].some((item) => group?.level !== facts && facts.groupOf[item] === facts.groupOf[end]),
  );
  const apart = listing("Their facts conflict", "", rivals, pair);
  if (!group) {
    return [section("Apart", "No chain of kept links joins them.", paged([start, end], (item) => placedSentence(item))), apart];
  }
  const steps = pathBetween(start, end, group);
  const step = ({ from, to, link }) => [
    html("div.step", relation(link, link.kind === "entails" && link.source !== from ? "follows from" : undefined)),
    html("div.card", sentence(to)),
  ];
  return [
    section(
      `In the same ${group.level.name}, ${count(steps.length, "link")} apart`,
      !isLone(group) && groupLink(group),
      html("div.path", html("div.card", sentence(start)), paged(steps, step)),
    ),
    apart,
  ];
}
