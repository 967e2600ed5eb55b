// The address after "#" names the view, so links, bookmarks and the back button all work.

const TYPING_PAUSE_MS = 120;
const views = new Map([
  ["overview", { label: "Overview", show: overview }],
  ...levels.toReversed().map((level) => [level.name, { label: `${capital(level.name)}s`, show: (...parts) => levelView(level, ...parts) }]),
  ["conflicts", { label: "Disputes", show: conflictsView }],
  ["review", { label: "Check", show: reviewView }],
  ["weak", { label: "Weak links", show: weakLinksView }],
  ["why", { label: "Why?", show: whyView }],
  ...(gold ? [["gold", { label: "Gold", show: goldView }]] : []),
  ["search", { show: searchView }],
]);
// Each step of history keeps its elements and its scroll position, so that going back finds it as it was left.
const KEPT_VISITS = 30;
const visits = new Map();
let shown;
history.scrollRestoration = "manual";
const searchBox = byId("search");

function currentAddress() {
  try {
    const parts = location.hash.slice(1).split("/").map(decodeURIComponent);
    return views.has(parts[0]) ? parts : ["overview"];
  } catch {
    return ["overview"]; // A cut-off percent escape.
  }
}

function render() {
  if (shown) shown.top = scrollY;
  const [name, ...parts] = currentAddress();
  fill(byId("tabs"), [...views].map(([key, { label }]) => label && tab(label, address(key), key === name)));
  const visit = history.state ?? crypto.getRandomValues(new Uint32Array(1))[0];
  history.replaceState(visit, "");
  shown = visits.get(visit) ?? { content: html("div.content", views.get(name).show(...parts)), top: 0 };
  visits.delete(visit);
  visits.set(visit, shown);
  if (visits.size > KEPT_VISITS) visits.delete(visits.keys().next().value);
  fill(byId("view"), shown.content);
  showMarks();
  document.title = `${document.querySelector("h1").textContent} · entailgroup`;
  scrollTo(0, shown.top);
}

function navigate() {
  const [name, query = ""] = currentAddress();
  searchBox.value = name === "search" ? query : "";
  render();
}

// A whole search is one step of history, however many keys it took.
function searchTyped() {
  const query = searchBox.value.trim();
  const change = currentAddress()[0] === "search" ? "replaceState" : "pushState";
  history[change](null, "", query ? address("search", query) : address("overview"));
  render();
}

let typing;
searchBox.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(searchTyped, TYPING_PAUSE_MS);
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape") setPicked(null);
  if (event.key === "/" && !event.target.matches("input")) {
    event.preventDefault();
    searchBox.select();
    searchBox.focus();
  }
});
addEventListener("hashchange", () => {
  clearTimeout(typing);
  navigate();
  byId("view").focus({ preventScroll: true });
});
navigate();
