// The index is read from the page at the first search. It is a graph of types and their fields, through
// which a query's path is followed.
function readIndex() {
  const items = [], types = new Map();
  const add = (element, name, parts, more) => {
    const item = {
      id: element.id, name, key: name.toLowerCase(), values: JSON.parse(element.dataset.values ?? "[]").map(String),
      text: parts.map(part => part.textContent).join(" ").toLowerCase(),
      summary: parts.find(part => part.tagName === "P")?.textContent ?? "", ...more,
    };
    items.push(item);
    return item;
  };
  for (const section of all("main > section")) {
    const chapter = one("h2", section).textContent;
    for (const article of all("article", section)) {
      const label = one("h3", article).textContent, rank = article.dataset.rank && Number(article.dataset.rank);
      const type = add(article, label, all(":scope > :is(p:not(.used, .remark), ul, .values, .details)", article), {label, chapter, rank, routes: []});
      type.fields = all(".fields > div", article).map(row => {
        const name = one("a", row).textContent, {steps = "", to} = row.dataset;
        return add(row, name, [...row.lastChild.children], {label: `${label}.${name}`, chapter, owner: type, steps, to});
      });
      types.set(type.id, type);
    }
  }
  for (const field of items.filter(item => item.to)) {
    field.inner = types.get(field.to);
    if (!field.values.length) field.values = field.inner.values;
  }
  items.filter(item => item.rank !== undefined).sort((a, b) => a.rank - b.rank).forEach(trace);
  return items;
}

// trace gives each type below a kind the shortest route from there.
function trace(kind) {
  const paths = new Map([[kind, ""]]);
  for (const [type, path] of paths) {
    type.routes[type === kind ? "unshift" : "push"]({kind, path});
    for (const field of type.fields) {
      if (field.inner && !paths.has(field.inner)) paths.set(field.inner, `${path}.${field.name}${field.steps}`);
    }
  }
}

// walk yields each field that the segments lead to from a type, with its path and a penalty. The last
// segment may be unfinished, and a path may go on into a value that has no fields of its own.
function* walk(type, segments, path = "") {
  for (const field of type.fields) {
    const here = `${path}.${field.name}`, rest = segments.slice(field.key.split(".").length);
    const head = segments.slice(0, segments.length - rest.length).join(".");
    if (head !== field.key) {
      if (!rest.length && field.key.startsWith(head)) yield {item: field, path: here, penalty: 2};
    } else if (!rest.length) {
      yield {item: field, path: here, penalty: 0};
    } else if (field.inner?.fields.length) {
      // A map's key may be given, in one segment or more, or be left out.
      for (let key = field.steps.includes("{") ? rest.length : 0; key >= 0; key--) {
        if (key < rest.length) yield* walk(field.inner, rest.slice(key), here + field.steps);
        else yield {item: field, path: here, penalty: 3};
      }
    } else if (path || type.rank !== undefined) {
      yield {item: field, path: here, penalty: 3};
    }
  }
}

// findPath has a hit for each kind. A path from the top of a kind comes first.
function findPath(index, segments, value) {
  const hits = [];
  for (const type of index.filter(item => item.fields)) {
    const named = segments.length > 1 && type.key === segments[0] ? [...walk(type, segments.slice(1))] : [];
    for (const {item, path, penalty} of [...named, ...walk(type, segments)]) {
      const matched = item.values.find(v => v === value), routes = type.rank === undefined ? type.routes : type.routes.slice(0, 1);
      for (const route of routes.length ? routes : [undefined]) {
        const miss = penalty + (route?.path === "" ? 0 : 1) + (value && matched === undefined ? 4 : 0);
        hits.push({item, value: matched, route: route && {kind: route.kind, path: route.path + path}, score: 10 * miss + (route?.kind.rank ?? 4)});
      }
    }
  }
  const seen = new Set();
  return hits.sort((a, b) => a.score - b.score).filter(({item, route}) => {
    const key = `${item.id} ${route?.kind.id} ${route?.path}`;
    return !seen.has(key) && seen.add(key);
  });
}

// Lower is better: the name or a value as it is spelt, either in another case, the start or a part of
// the name, a part of the type's name, and last the text.
function distance(item, word, lower) {
  if (item.name === word || item.values.includes(word)) return 0;
  if (item.key === lower || item.values.some(value => value.toLowerCase() === lower)) return 1;
  if (item.key.startsWith(lower)) return 2;
  if (item.key.includes(lower)) return 3;
  if (item.label.toLowerCase().includes(lower)) return 4;
  return item.text.includes(lower) ? 5 : Infinity;
}

function findWords(index, words) {
  const lower = words.map(word => word.toLowerCase()), hits = [];
  for (const item of index) {
    const miss = words.reduce((sum, word, i) => sum + distance(item, word, lower[i]), 0);
    if (miss === Infinity) continue;
    const value = item.values.find(v => lower.includes(v.toLowerCase())), [route] = (item.owner ?? item).routes;
    // A value belongs first to the fields that take it, and a name first to a kind or type.
    const weight = item.rank !== undefined ? 0 : (value === undefined) === !item.owner ? 1 : 2;
    hits.push({
      item, value, score: 100 * miss + 10 * (route?.kind.rank ?? 4) + weight,
      route: route && {kind: route.kind, path: route.path + (item.owner ? `.${item.name}` : "")},
    });
  }
  return hits.sort((a, b) => a.score - b.score);
}

// segmentsOf reads a path as errors, JSONPath and JSON Patch spell it.
function segmentsOf(word) {
  const path = word.replace(/\[[^\]]*]|{}/g, "").replace(/^[^\w]+|[^\w]+$/g, "").toLowerCase();
  return path.split(word.startsWith("/") ? "/" : ".").filter(segment => !/^(\d+|\*|)$/.test(segment));
}

// find takes a path by itself or within an error message, lines of a manifest, or words.
function find(index, query) {
  const words = query.split(/\s+/).filter(word => word && word !== "-"), unquoted = word => word?.replace(/^["']|["',]+$/g, "");
  const keys = words.findIndex(word => !word.endsWith(":")), tries = [];
  for (const [i, word] of words.entries()) {
    if (segmentsOf(word).length > 1) tries.push([segmentsOf(word), i === words.length - 2 ? unquoted(words[i + 1]) : undefined]);
  }
  if (keys !== 0) tries.push([words.slice(0, keys < 0 ? undefined : keys).flatMap(segmentsOf), unquoted(words[keys])]);
  for (const [segments, value] of tries) {
    const hits = segments.length ? findPath(index, segments, value) : [];
    // An error names its kind.
    const named = hit => words.includes(hit.route?.kind.name) ? 0 : 1;
    if (hits.length) return hits.sort((a, b) => named(a) - named(b));
  }
  const hits = findWords(index, words);
  return hits.length || words.length > 1 || !segmentsOf(query).length ? hits : findWords(index, segmentsOf(query));
}
