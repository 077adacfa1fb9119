// Articles are laid out only once they come near, so an offset in the page means nothing later. Each
// entry of the history holds the element that was at the top, and the route by which the reader came.
let everyArticle;
const articles = () => everyArticle ??= all("article");
const offsetOf = element => element.getBoundingClientRect().top;

// atTop returns the last of the elements that starts above the upper part of the window.
function atTop(elements) {
  let low = 0, high = elements.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (offsetOf(elements[middle]) <= 150) low = middle + 1; else high = middle;
  }
  return elements[low - 1];
}

function setUpPlaces() {
  let route, pending, timer, landing, restoreHeader;

  const save = () => {
    clearTimeout(timer);
    const article = atTop(articles()), element = article ? atTop(all(".fields > div", article)) ?? article : one("main");
    if (!landing) history.replaceState({id: element.id, offset: offsetOf(element), route}, "");
  };

  // land holds an element in place until what lies around it has stopped moving.
  const land = (element, offset, still = 0) => {
    const miss = offsetOf(element) - offset(), before = scrollY;
    scrollBy(0, miss);
    still = scrollY === before ? still + 1 : 0;
    landing = still < 10 && requestAnimationFrame(() => land(element, offset, still));
    if (!landing) save();
  };
  const letGo = () => {
    clearTimeout(timer);
    cancelAnimationFrame(landing);
    landing = 0;
  };

  const showRoute = article => {
    restoreHeader?.();
    const path = route && article && one(".path", article);
    if (!path) return;
    const shown = make("span", {className: "path", textContent: route});
    shown.dataset.exact = "";
    path.replaceWith(shown);
    restoreHeader = () => shown.replaceWith(path);
  };

  const arrive = state => {
    letGo();
    const target = document.getElementById(location.hash.slice(1)), article = target?.closest("article");
    [route, pending] = [state?.route ?? pending, undefined];
    if (!state) history.replaceState({route}, ""); // a reload may come before the place is saved
    showRoute(article);
    const place = state?.id && document.getElementById(state.id);
    if (place) return land(place, () => state.offset);
    if (!target) return scrollTo(0, 0);
    if (target.className === "changes") one("details", target)?.setAttribute("open", "");
    // A field stays clear of its type's header.
    land(target, () => one(".bar").offsetHeight + (article && article !== target ? one("header", article).offsetHeight : 16));
  };

  addEventListener("click", event => {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    letGo();
    save();
    pending = routeOf(link);
    if (link.getAttribute("href") !== location.hash) return;
    event.preventDefault();
    arrive();
  });
  addEventListener("popstate", () => arrive(history.state));
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(save, 100);
  }, {passive: true});
  addEventListener("pagehide", save);
  for (const type of ["wheel", "touchstart", "pointerdown", "keydown"]) addEventListener(type, () => landing && letGo(), {passive: true, capture: true});
  arrive(history.state);
}

// routeOf returns the path in a manifest of the type that a link leads to, if that is known.
function routeOf(link) {
  const article = link.closest("article"), row = link.closest(".fields > div"), target = document.getElementById(link.getAttribute("href").slice(1));
  if (!article) return link.dataset.route;
  const here = article.className === "kind" ? one("h3", article).textContent : one(".path[data-exact]", article)?.textContent;
  if (target?.closest("article") === article) return here;
  return here && row && link.closest("dt") ? `${here}.${one("a", row).textContent}${row.dataset.steps ?? ""}` : undefined;
}
