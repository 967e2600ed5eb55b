// Where a graph's nodes go. Nothing is random, so a group always looks the same.

const ROUNDS = 40;
const SPACING = 46;
const LENGTHS = { entails: 62, paraphrase: 62, copy: 62, event: 76, topic: 96 };

// Points whose distances follow those along the links (stress, by gradient descent), and never overlap.
function layout(items, links) {
  const points = items.map((_, at) => {
    const [radius, angle] = [SPACING * Math.sqrt(at), 2.4 * at]; // A sunflower: no two start in one place.
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
  const distances = distancesAlong(items, links);
  const reach = Math.max(...distances.map((row) => Math.max(...row))) ** 2;
  for (let round = 0; round < ROUNDS; round++) {
    const rate = reach * (100 / reach) ** (round / ROUNDS);
    eachPair(points, round, (a, b) => {
      const wanted = distances[a][b];
      move(points[a], points[b], wanted, Math.min(1, rate / wanted ** 2));
    });
  }
  spread(points);
  turnFlat(points);
  return new Map(items.map((item, at) => [item, points[at]]));
}

const gap = (one, other) => Math.sqrt((one.x - other.x) ** 2 + (one.y - other.y) ** 2) || 1;

// The order shifts each round, so that no node always has the last word.
function eachPair({ length }, round, visit) {
  for (let offset = length - 1; offset > 0; offset--) {
    for (let at = 0; at + offset < length; at++) {
      visit((at + 7 * round) % length, (at + offset + 7 * round) % length);
    }
  }
}

function move(one, other, wanted, share) {
  const step = (share * (1 - wanted / gap(one, other))) / 2;
  const x = step * (one.x - other.x);
  const y = step * (one.y - other.y);
  one.x -= x;
  one.y -= y;
  other.x += x;
  other.y += y;
}

// Push close points apart. A crowd, such as hundreds of copies of one sentence, also needs more room.
function spread(points) {
  for (let round = 0; round < 2 * ROUNDS; round++) {
    let closest = SPACING;
    eachPair(points, round, (a, b) => {
      const apart = gap(points[a], points[b]);
      closest = Math.min(closest, apart);
      if (apart < SPACING) move(points[a], points[b], SPACING, 1);
    });
    if (closest > 0.85 * SPACING) return;
    for (const point of points) Object.assign(point, { x: 1.015 * point.x, y: 1.015 * point.y });
  }
}

function distancesAlong(items, links) {
  const around = new Map(items.map((item) => [item, []]));
  for (const link of links) for (const end of [link.source, link.target]) around.get(end).push(link);
  return items.map((start) => {
    const found = new Map([[start, 0]]);
    for (const [item, distance] of found) {
      for (const link of around.get(item)) {
        if (!found.has(otherEnd(link, item))) found.set(otherEnd(link, item), distance + LENGTHS[link.kind]);
      }
    }
    return items.map((item) => found.get(item));
  });
}

// Centre the points, and turn their longest axis to the horizontal.
function turnFlat(points) {
  const mean = (measure) => points.reduce((total, point) => total + measure(point), 0) / points.length;
  const centre = { x: mean(({ x }) => x), y: mean(({ y }) => y) };
  for (const point of points) Object.assign(point, { x: point.x - centre.x, y: point.y - centre.y });
  const angle = Math.atan2(mean(({ x, y }) => 2 * x * y), mean(({ x, y }) => x * x - y * y)) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (const point of points) {
    Object.assign(point, { x: point.x * cos + point.y * sin, y: point.y * cos - point.x * sin });
  }
}
