// Building elements. Strings only ever become text nodes, so users' text is never markup.

const PAGE_SIZE = 30;
const CONTROLS = /[\0-\x08\x0b\x0c\x0e-\x1f]/g;

const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const plural = (value, word) => (value === 1 ? word : `${word}s`);
const count = (value, word) => `${number(value)} ${plural(value, word)}`;
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const visible = (text) => text.replace(CONTROLS, (control) => String.fromCharCode(0x2400 + control.charCodeAt(0)));
const address = (...parts) => `#${parts.map((part) => encodeURIComponent(`${part}`.toWellFormed())).join("/")}`;

// html("a.chip", {href}, "text", child): the attributes are optional, and falsy children are left out.
const builder = (namespace) => (selector, ...children) => {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag);
  if (classes.length) element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  return fill(element, children);
};
const html = builder("http://www.w3.org/1999/xhtml");
const svg = builder("http://www.w3.org/2000/svg");

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity).filter(Boolean)) {
    element.append(typeof child === "string" ? visible(child) : child);
  }
  return element;
}

// A list that builds its rows only as they are asked for.
function paged(values, row, first = PAGE_SIZE, rest = "more") {
  const list = html("ul");
  const more = html("button.more", { onclick: () => extend(PAGE_SIZE).focus() });
  function extend(step) {
    const start = list.children.length;
    const rows = values.slice(start, start + step).map((value) => html("li", { tabindex: -1 }, row(value)));
    list.append(...rows);
    const left = values.length - list.children.length;
    fill(more, `Show ${rest} (${number(left)} left)`).hidden = !left;
    return rows[0];
  }
  extend(first);
  return html("div.paged", list, more);
}

const heading = (title, note) => [html("h1", title), note && html("p.note", note)];
const section = (title, note, ...content) =>
  html("section", html("h2", title), note && html("p.note", note), content);
const listing = (title, note, values, row, first) => values.length && section(title, note, paged(values, row, first));
const tab = (label, href, current) => html("a", { href, "aria-current": current }, label);
