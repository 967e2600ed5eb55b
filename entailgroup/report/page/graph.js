// The picture of a group's graph.

const MOST_NODES = 400;
const MOST_LINKS_A_NODE = 2;
const RADIUS = 15;
const LABEL_LENGTH = 6;
const KEY_STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

// Grows from the representative along the strongest links (Prim), so even a part of a group is connected.
function backbone(group) {
  const [items, tree, frontier] = [new Set(), [], new Map([[group.members[0], { score: 1 }]])];
  while (frontier.size && items.size < MOST_NODES) {
    let next;
    for (const entry of frontier) if (!next || entry[1].score > next[1].score) next = entry;
    const [item, via] = next;
    if (items.size) tree.push(via);
    items.add(item);
    frontier.delete(item);
    for (const link of keptLinksAt(item, group.level)) {
      const end = otherEnd(link, item);
      if (!items.has(end) && link.score > (frontier.get(end)?.score ?? -Infinity)) frontier.set(end, link);
    }
  }
  return { items, tree };
}

function graph(group, hueOf) {
  const { items, tree } = backbone(group);
  const among = (links) => [...new Set(links)].filter((link) => items.has(link.source) && items.has(link.target));
  const kept = among([...items].flatMap((item) => keptLinksAt(item, group.level)));
  const links = kept.length > MOST_LINKS_A_NODE * items.size ? tree : kept;
  const points = layout([...items], links);
  const drawn = [...links, ...among(conflictsOf(group))];
  const lines = drawn.map((link) => line(link, points));
  const caption = html("div.caption", html("p.note", "Point at a circle to read it. Pick two to see the path."));

  function read(item) {
    fill(caption, sentence(item));
    drawn.forEach((link, at) => lines[at].classList.toggle("lit", link.source === item || link.target === item));
  }

  const nodes = group.members
    .filter((item) => items.has(item))
    .map((item) => node(item, points.get(item), hueOf(item), read));
  const picture = canvas([...points.values()], lines, nodes);
  return html(
    "figure.card.graph",
    html("div.meta", legend(drawn), zoomButtons(picture)),
    html("div.viewport", picture),
    items.size < group.members.length &&
      html("p.note", `The ${items.size} sentences most strongly linked to the first are drawn.`),
    links !== kept && html("p.note", `Of ${count(kept.length, "link")}, the strongest that hold it together are drawn.`),
    caption,
  );
}

function canvas(points, lines, nodes) {
  const span = (axis, least) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const size = Math.max(high - low + 4 * RADIUS, least);
    return [(low + high - size) / 2, size];
  };
  const [[left, width], [top, height]] = [span("x", 380), span("y", 120)];
  const head = { id: "head", viewBox: "0 0 8 8", refX: 7, refY: 4, orient: "auto-start-reverse" };
  const size = { markerUnits: "userSpaceOnUse", markerWidth: 9, markerHeight: 9 };

  // The picture is one tab stop, and the arrow keys move inside it.
  function onkeydown(event) {
    if (!(event.key in KEY_STEPS)) return;
    event.preventDefault();
    nodes.at((nodes.indexOf(event.target) + KEY_STEPS[event.key]) % nodes.length).focus();
  }

  nodes[0].setAttribute("tabindex", 0);
  return svg(
    "svg",
    { viewBox: `${left} ${top} ${width} ${height}`, role: "group", "aria-label": "Graph", onkeydown },
    svg("marker", { ...head, ...size }, svg("path", { d: "M0 0L8 4L0 8z" })),
    lines,
    nodes,
  );
}

function line(link, points) {
  const [from, to] = [points.get(link.source), points.get(link.target)];
  // A conflict bends, so that it does not hide a link between the same two.
  const bend = link.kind === "conflict" ? 0.2 : 0;
  const middle = { x: (from.x + to.x) / 2 + bend * (to.y - from.y), y: (from.y + to.y) / 2 - bend * (to.x - from.x) };
  const rim = (point) => {
    const share = (RADIUS + 2) / gap(point, middle);
    return `${point.x + share * (middle.x - point.x)} ${point.y + share * (middle.y - point.y)}`;
  };
  return svg(
    `path.link.${link.kind}`,
    { d: `M${rim(from)}Q${middle.x} ${middle.y} ${rim(to)}` },
    svg("title", `${ids[link.source]} → ${ids[link.target]}: ${KINDS[link.kind]} ${link.score.toFixed(2)}`),
  );
}

function node(item, { x, y }, hue, read) {
  const label = ids[item].length > LABEL_LENGTH ? `…${ids[item].slice(1 - LABEL_LENGTH)}` : ids[item];
  return svg(
    hue === undefined ? "g.node" : "g.node.tinted",
    {
      "--hue": hue ?? 0,
      transform: `translate(${x} ${y})`,
      role: "button",
      tabindex: -1,
      "aria-label": texts[item],
      onpointerenter: () => read(item),
      onfocus: () => read(item),
      // A finger cannot hover, so a tap only reads; the caption has a button that picks.
      onclick: (event) => event.pointerType === "touch" || pick(item),
      onkeydown: (event) => event.key === "Enter" && pick(item),
    },
    svg("circle", { r: RADIUS }),
    svg("text", { "font-size": Math.min(12, 44 / label.length) }, label),
  );
}

function legend(links) {
  const sample = (kind) => svg("svg", { viewBox: "0 0 30 10" }, svg(`path.link.${kind}`, { d: "M2 5H28" }));
  const kinds = Object.keys(KINDS).filter((kind) => links.some((link) => link.kind === kind));
  return html("p.legend", kinds.map((kind) => html("span", sample(kind), KINDS[kind])));
}

function zoomButtons(picture) {
  let zoom = 1;
  function zoomBy(factor) {
    const viewport = picture.parentNode;
    const { clientWidth, clientHeight, scrollLeft, scrollTop } = viewport;
    const before = zoom;
    zoom = Math.min(16, Math.max(1, zoom * factor));
    picture.style.setProperty("--zoom", zoom);
    const centred = (scrolled, size) => ((scrolled + size / 2) * zoom) / before - size / 2;
    viewport.scrollTo(centred(scrollLeft, clientWidth), centred(scrollTop, clientHeight));
  }
  const button = (sign, label, factor) => html("button", { "aria-label": label, onclick: () => zoomBy(factor) }, sign);
  return html("div.zoom", button("−", "Zoom out", 1 / 2), button("+", "Zoom in", 2));
}
