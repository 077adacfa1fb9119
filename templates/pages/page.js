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
  nav.onclick = event => event.target.closest("a") && show(false);
  addEventListener("hashchange", () => show(false));
  addEventListener("keydown", event => event.key === "Escape" && show(false));

  const links = new Map(all("li a", nav).map(a => [a.hash.slice(1), a]));
  const mark = () => {
    const article = document.elementFromPoint(one("main").offsetLeft + 60, 110)?.closest("article");
    if (!article) return;
    one("[aria-current]", nav)?.removeAttribute("aria-current");
    links.get(article.id).setAttribute("aria-current", "true");
  };
  addEventListener("scroll", mark, {passive: true});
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

// The index is read from the page at the first search, so it adds nothing to the file.
function readIndex() {
  const index = [];
  const add = (element, name, label, path, chapter, parts, weight) => index.push({
    id: element.id, label, chapter, weight, name: name.toLowerCase(),
    where: `${label} ${path.replace(/\[]|{}/g, "")} ${path}`.toLowerCase(),
    text: parts.map(part => part.textContent).join(" ").toLowerCase(),
    summary: parts.find(part => part.tagName === "P")?.textContent ?? "",
  });
  for (const section of all("main > section")) {
    const chapter = one("h2", section).textContent;
    for (const article of all("article", section)) {
      const type = one("h3", article).textContent, kind = article.className === "kind";
      const path = one(".path", article)?.textContent ?? type;
      add(article, type, type, path, chapter, all(":scope > :is(p:not(.used), ul, .values, .details)", article), kind ? 0 : 1);
      for (const field of all(".fields > div", article)) {
        const name = one("a", field).textContent;
        add(field, name, `${type}.${name}`, `${path}.${name}`, chapter, [...field.lastChild.children], 2);
      }
    }
  }
  return index;
}

// Lower is better: the name itself, the end of a path, the start or a part of the name, a part of
// the path, and last the text.
function distance(item, word) {
  if (item.name === word) return 0;
  if (word.includes(".") && `${item.where} `.includes(`${word} `)) return 1;
  if (item.name.startsWith(word)) return 2;
  if (item.name.includes(word)) return 3;
  if (item.where.includes(word)) return 4;
  return item.text.includes(word) ? 5 : Infinity;
}

function find(index, query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return index
    .map(item => ({item, score: words.reduce((sum, word) => sum + 3 * distance(item, word), item.weight)}))
    .filter(hit => hit.score < Infinity)
    .sort((a, b) => a.score - b.score)
    .map(hit => hit.item);
}

function option(item, i) {
  const a = make("a", {href: `#${item.id}`, id: `result:${i}`, role: "option", tabIndex: -1});
  a.append(make("b", {textContent: item.label}), item.chapter, make("span", {textContent: item.summary}));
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

// An article is laid out only once it comes near, which can push the target away just after a jump.
function setUpLanding() {
  const land = frames => {
    one(":target")?.scrollIntoView();
    if (frames) requestAnimationFrame(() => land(frames - 1));
  };
  addEventListener("hashchange", () => land(5));
}

root.classList.add("scripted");
root.dataset.theme = stored(s => s.getItem("apigen-theme")) ?? "";
addEventListener("DOMContentLoaded", () => [setUpTheme, setUpContents, setUpCopying, setUpSearch, setUpLanding].forEach(setUp => setUp()));
