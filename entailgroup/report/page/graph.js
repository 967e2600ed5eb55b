// The picture of a group's graph.

const MOST_NODES = 45; // More would be too small to read.
const MOST_LINKS_A_NODE = 2;
const RADIUS = 15;
const DRAG = 4; // Pixels. A shorter move is a click.
const KEY_STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

// Grows from the first along the strongest links to the largest nodes (Prim), so even a part is connected.
function backbone(first, links, sizeOf) {
  const [items, tree, frontier, around] = [new Set(), [], new Map([[first, { score: 1 }]]), touching(links)];
  const pull = ([item, link]) => link.score + Math.log(sizeOf(item));
  while (frontier.size && items.size < MOST_NODES) {
    const [item, via] = [...frontier].reduce((best, entry) => (pull(entry) > pull(best) ? entry : best));
    if (items.size) tree.push(via);
    items.add(item);
    frontier.delete(item);
    for (const link of around[item] ?? []) {
      const end = otherEnd(link, item);
      if (!items.has(end) && link.score > (frontier.get(end)?.score ?? -Infinity)) frontier.set(end, link);
    }
  }
  return { items, tree };
}

// A large group is drawn by its parts, each of which its first member stands for.
function graph(group, parts, hueOf) {
  const byParts = group.members.length > MOST_NODES && parts.length > 1;
  const membersOf = (item) => (byParts ? parts[0].level.groupOf[item].members : [item]);
  const between = (links) =>
    [...new Set(links)]
      .map((link) => ({ ...link, source: membersOf(link.source)[0], target: membersOf(link.target)[0] }))
      .filter((link) => link.source !== link.target);
  const all = between(group.members.flatMap((item) => keptLinksAt(item, group.level)));
  const { items, tree } = backbone(membersOf(group.members[0])[0], all, (item) => membersOf(item).length);
  const among = (links) => links.filter((link) => items.has(link.source) && items.has(link.target));
  const links = among(all).length > MOST_LINKS_A_NODE * items.size ? tree : among(all);
  const points = layout([...items], links);
  const drawn = [...links, ...among(between(conflictsOf(group)))];
  const lines = drawn.map((link) => line(link, points));
  const caption = html("div.caption", html("p.note", "Point at a circle to read it. Pick two to see the path."));

  function read(item) {
    fill(caption, sentence(item));
    drawn.forEach((link, at) => lines[at].classList.toggle("lit", link.source === item || link.target === item));
  }

  const label = (item) => (membersOf(item).length > 1 ? `×${membersOf(item).length}` : labelOf(item));
  const nodes = group.members
    .filter((item) => items.has(item))
    .map((item) => node(item, label(item), points.get(item), hueOf(item), read));
  const picture = canvas([...points.values()], lines, nodes);
  const [unit, total] = byParts ? [parts[0].level.name, parts.length] : [noun, group.members.length];
  return section(
    "How it holds together",
    [
      byParts ? `A circle is one ${unit}; ×3 marks one of three ${noun}s. ` : `A circle is one ${noun}, and a colour one ${parts[0].level.name}. `,
      items.size < total && `Of ${count(total, unit)}, the ${items.size} nearest the first are drawn.`,
    ],
    html("figure.card.graph", html("div.meta", legend(drawn), zoomButtons(picture)), viewport(picture), caption),
  );
}

// A finger scrolls it anyway. A mouse drags it.
function viewport(picture) {
  let dragged = 0;
  function onpointermove(event) {
    if (event.pointerType !== "mouse" || !event.buttons) return;
    dragged += Math.hypot(event.movementX, event.movementY);
    frame.scrollBy(-event.movementX, -event.movementY);
  }
  const frame = html("div.viewport", { onpointermove, onpointerdown: () => (dragged = 0) }, picture);
  frame.addEventListener("click", (event) => dragged > DRAG && event.stopPropagation(), { capture: true });
  return frame;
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

function node(item, label, { x, y }, hue, read) {
  return svg(
    hue === undefined ? "g.node" : "g.node.tinted",
    {
      "--hue": hue ?? 0,
      transform: `translate(${x} ${y})`,
      role: "button",
      tabindex: -1,
      "aria-label": headline(item),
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
