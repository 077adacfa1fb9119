"use strict";
const root = document.documentElement;
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Storage throws where the reader has switched it off. The choice then lasts for this visit.
function stored(use) {
  try { return use(localStorage); } catch { return null; }
}

function setUpTheme() {
  const button = one(".theme"), system = matchMedia("(prefers-color-scheme: dark)");
  const dark = () => root.dataset.theme ? root.dataset.theme === "dark" : system.matches;
  const show = () => button.setAttribute("aria-pressed", dark());
  button.onclick = () => {
    root.dataset.theme = dark() ? "light" : "dark";
    stored(s => s.setItem("apigen-theme", root.dataset.theme));
    show();
  };
  system.onchange = show;
  show();
}

function setUpContents() {
  const nav = one("nav"), button = one(".menu");
  const show = open => button.setAttribute("aria-expanded", nav.classList.toggle("open", open));
  button.onclick = () => show(!nav.classList.contains("open"));
  addEventListener("click", event => event.target.closest("a") && show(false));
  addEventListener("focusin", event => event.target.closest("nav, .menu") || show(false));
  addEventListener("popstate", () => show(false));
  addEventListener("keydown", event => event.key === "Escape" && show(false));
  matchMedia("(max-width: 56rem)").onchange = () => show(false);

  const links = new Map(all("li a", nav).map(a => [a.hash.slice(1), a]));
  addEventListener("scroll", () => {
    one("[aria-current]", nav)?.removeAttribute("aria-current");
    links.get(atTop(articles())?.id)?.setAttribute("aria-current", "true");
  }, {passive: true});
}

function setUpCopying() {
  if (!navigator.clipboard) return;
  for (const example of all(".example")) {
    const button = example.appendChild(make("button", {type: "button", textContent: "Copy"}));
    button.onclick = () => navigator.clipboard.writeText(one("pre", example).textContent)
      .then(() => "Copied", () => "Not allowed").then(text => button.textContent = text);
    button.onblur = () => button.textContent = "Copy";
  }
}

function option({item, route, value}, i) {
  const a = make("a", {href: `#${item.id}`, id: `result:${i}`, role: "option", tabIndex: -1});
  const path = route && route.kind.name + route.path;
  // The header of a field's type gets the way to that type.
  if (route) a.dataset.route = item.owner ? path.slice(0, -item.name.length - 1) : path;
  a.append(make("b", {textContent: item.label}));
  if (value !== undefined) a.append(make("code", {textContent: value}), " ");
  a.append((route?.kind ?? item).chapter);
  if (route?.path) a.append(make("i", {textContent: path}));
  a.append(make("span", {textContent: item.summary}));
  return a;
}

function setUpSearch() {
  const shown = 50, input = one("#search"), panel = one(".found"), list = one("#results");
  let index, chosen = 0;
  const show = open => {
    panel.hidden = !open;
    input.setAttribute("aria-expanded", open);
  };
  const choose = i => {
    list.children[chosen]?.removeAttribute("aria-selected");
    chosen = (i + list.children.length) % list.children.length;
    list.children[chosen]?.setAttribute("aria-selected", "true");
    list.children[chosen]?.scrollIntoView({block: "nearest"});
    input.setAttribute("aria-activedescendant", list.children[chosen]?.id ?? "");
  };
  input.oninput = input.onfocus = () => {
    show(input.value.trim() !== "");
    if (panel.hidden) return;
    const hits = find(index ??= readIndex(), input.value);
    list.replaceChildren(...hits.slice(0, shown).map(option));
    one("p", panel).textContent = hits.length > shown ? `The first ${shown} of ${hits.length} results`
      : hits.length === 1 ? "1 result" : `${hits.length || "No"} results`;
    choose(0);
  };
  input.onblur = () => show(false);
  input.onkeydown = event => {
    const act = {
      ArrowDown: () => choose(chosen + 1),
      ArrowUp: () => choose(chosen - 1),
      Enter: () => list.children[chosen]?.click(),
      Escape: () => { input.value = ""; show(false); },
    }[event.key];
    if (!act || panel.hidden || event.isComposing) return;
    event.preventDefault();
    act();
  };
  panel.onmousedown = event => event.preventDefault(); // a blur would close the panel before the click
  list.onclick = event => {
    const target = document.getElementById(event.target.closest("a")?.hash.slice(1));
    if (target) one("a", target).focus({preventScroll: true});
  };
  addEventListener("keydown", event => {
    const wanted = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && event.target !== input;
    if (!wanted) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
}

history.scrollRestoration = "manual";
root.classList.add("scripted");
root.dataset.theme = stored(s => s.getItem("apigen-theme")) ?? "";
addEventListener("DOMContentLoaded", () => [setUpTheme, setUpContents, setUpCopying, setUpSearch, setUpPlaces].forEach(setUp => setUp()));
