import assert from "node:assert/strict";
import {after, test} from "node:test";
import {pathToFileURL} from "node:url";
import {chromium} from "playwright-core";

const browser = await chromium.launch({
  executablePath: process.env.CHROME,
  chromiumSandbox: process.getuid?.() !== 0, // Chromium has no sandbox for root
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
after(() => browser.close());

// Every test also fails on an error in the page, or on a request for anything but the page itself.
function onPage(title, name, options, check) {
  test(title, async () => {
    const url = pathToFileURL(`${name}.html`).href, complaints = [];
    const page = await browser.newPage({offline: true, ...options});
    page.setDefaultTimeout(120_000); // for a machine that is busy
    page.on("request", request => request.url().split("#")[0] === url || complaints.push(request.url()));
    page.on("console", message => message.type() === "error" && complaints.push(message.text()));
    page.on("pageerror", error => complaints.push(error.message));
    await page.goto(url);
    await check(page);
    await page.close();
    assert.deepEqual(complaints, []);
  });
}

const results = page => page.locator("[role=option] b").allTextContents();

async function search(page, query) {
  await page.getByRole("combobox").fill(query);
  return results(page);
}

const arrivesAt = (page, id) => page.waitForFunction(id => {
  const target = document.querySelector(":target"), top = target?.getBoundingClientRect().top;
  return target?.id === id && top >= 50 && top < innerHeight / 2;
}, id, {}).catch(async () => {
  const where = await page.evaluate(() => [location.hash, document.querySelector(":target")?.getBoundingClientRect().top, scrollY]);
  assert.fail(`${id} is not at the top: the hash, its offset and the scroll are ${where}`);
});

onPage("search finds names, paths, enum values and text", "backup", {}, async page => {
  assert.equal((await search(page, "interval"))[0], "BackupSpec.interval");
  assert.equal((await search(page, "spec.target.disk.url"))[0], "TargetDisk.url");
  assert.equal((await search(page, "BUCKET"))[0], "Bucket");
  assert.ok((await search(page, "Forbid")).includes("Policy"));
  assert.deepEqual(await search(page, "claim copy"), ["BackupSpec.volume"]);
  assert.deepEqual(await search(page, "(.*"), []);
  assert.equal(await page.getByRole("status").textContent(), "No results");
});

onPage("the keyboard reaches search, results and the picture", "backup", {}, async page => {
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  await page.keyboard.press("Tab");
  assert.equal(await focused(), "Skip to the content");
  await page.keyboard.press("/");
  await page.keyboard.type("keep");
  assert.deepEqual((await results(page)).slice(0, 2), ["BackupSpec.keep", "BackupSpec.keepAtMost"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await arrivesAt(page, "backup-v1.BackupSpec.keepAtMost");
  assert.ok(await page.getByRole("listbox").isHidden());
  await page.keyboard.press("Tab");
  assert.ok(["keepAtMost", "compress"].includes(await focused()), "Tab goes on from the result");

  await page.keyboard.press("Control+k");
  await page.keyboard.press("Escape");
  assert.equal(await page.getByRole("combobox").inputValue(), "");

  await page.locator("figure a").first().focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await arrivesAt(page, "backup-v1.BackupSpec");
});

onPage("colours follow the system, and then the reader", "backup", {colorScheme: "dark"}, async page => {
  const dark = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 64);
  assert.equal(await dark(), true);
  await page.emulateMedia({colorScheme: "light"});
  assert.equal(await dark(), false);
  await page.getByRole("button", {name: "Dark colours"}).click();
  assert.equal(await dark(), true);
  await page.reload();
  assert.equal(await dark(), true);
});

onPage("a phone needs no scrolling sideways", "backup", {viewport: {width: 360, height: 700}}, async page => {
  await page.addStyleTag({content: "article { content-visibility: visible }"});
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.getByRole("button", {name: "Contents"}).click();
  await page.getByRole("navigation").getByText("Policy").click();
  await arrivesAt(page, "backup-v1.Policy");
  assert.ok(await page.locator("nav").isHidden());
});

onPage("the page reads without scripts", "backup", {javaScriptEnabled: false}, async page => {
  assert.ok(await page.getByText("kind: Backup").isVisible());
  assert.ok(await page.locator("#search").isHidden());
});

// Without the page's own policy, so that it is the escaping that is tested.
onPage("an author's markup stays text, in results too", "hostile", {bypassCSP: true}, async page => {
  assert.deepEqual(await search(page, `"><img`).then(found => found[0]), `ThingSpec."><img src=x onerror=window.hacked=1>`);
  assert.equal(await page.locator("img, iframe, u, marquee, body script").count(), 0);
  assert.equal(await page.evaluate(() => window.hacked), undefined);
  assert.match(await page.title(), /^<\/title><script>/);
});

onPage("links land on their target among thousands of types", "large", {}, async page => {
  assert.equal((await search(page, "type1234.count"))[0], "Type1234.count");
  await page.getByRole("option").first().click();
  await arrivesAt(page, "demo-v1.Type1234.count");
  await page.locator('[id="demo-v1.Type1234"] .used a').click();
  await arrivesAt(page, "demo-v1.Type411.part0");
});

// rows returns the kind's version, the path and the matched value of each result.
async function rows(page, query) {
  await search(page, query);
  return page.getByRole("option").evaluateAll(options => options.map(option =>
    [option.textContent.match(/\/(v1(alpha1)?)/)?.[1], option.querySelector("i")?.textContent, option.querySelector("code")?.textContent].filter(Boolean).join(" ")));
}

onPage("every path of a shared type is found, the stored version first", "routes", {}, async page => {
  assert.deepEqual(await rows(page, "spec.parents.name"), ["v1 Route.spec.parents[].name", "v1alpha1 Route.spec.parents[].name"]);
  const type = "v1 Route.spec.rules[].matches[].path.type";
  for (const [query, want] of Object.entries({
    "spec.owner.login.username": "v1 Monitor.spec.owner.login.username",
    "Monitor.spec.byZone.eu.example.com.login": "v1 Monitor.spec.byZone{}.login",
    "spec.byZone[eu].name": "v1 Monitor.spec.byZone{}.name",
    ".spec.fallback.matches[*].path.ty": "v1 Route.spec.fallback.matches[].path.type",
    "/spec/rules/0/matches/0/path/type": type,
    'The Route "a.b" is invalid: spec.rules[0].matches[0].path.type: Unsupported value: "x"': type,
    "Route.metadata.labels.team": "v1 Route.metadata",
  })) assert.equal((await rows(page, query))[0], want, query);
});

onPage("an exact value comes first, with its kind and path", "routes", {}, async page => {
  for (const query of ["PathPrefix", "type: PathPrefix", '- path: type: "PathPrefix"']) {
    assert.equal((await rows(page, query))[0], "v1 Route.spec.rules[].matches[].path.type PathPrefix", query);
  }
  assert.equal((await rows(page, "pathPrefix"))[0], "v1 Monitor.spec.pathPrefix");
});

const settled = page => page.evaluate(() => new Promise(done => {
  const watch = (frames, y) => frames > 15 ? done() : requestAnimationFrame(() => watch(y === scrollY ? frames + 1 : 0, scrollY));
  watch(0);
}));

onPage("back, forward and reload return to where the reader had scrolled", "large", {}, async page => {
  const offsetOf = id => page.evaluate(id => Math.round(document.getElementById(id).getBoundingClientRect().top), id);
  const scroll = async by => {
    await settled(page);
    await page.mouse.move(700, 400);
    await page.mouse.wheel(0, by);
    await settled(page);
    const id = await page.evaluate(() => [...document.querySelectorAll("article")].find(a => a.getBoundingClientRect().bottom > 400).id);
    return [id, await offsetOf(id)];
  };
  const returns = async (step, [id, offset]) => {
    await page[step]();
    await settled(page);
    assert.ok(Math.abs(await offsetOf(id) - offset) <= 2, `after ${step}, ${id} is at ${await offsetOf(id)}, and was at ${offset}`);
  };
  const open = async query => {
    await search(page, query);
    await page.keyboard.press("Enter");
    await arrivesAt(page, `demo-v1.${query}`);
  };
  await open("Type700.count");
  const first = await scroll(1600);
  await open("Type1500.name");
  const second = await scroll(-2500);
  await returns("reload", second);
  await returns("goBack", first);
  await returns("goForward", second);
});

onPage("the header says where the reader is", "routes", {viewport: {width: 1280, height: 400}}, async page => {
  const header = async () => {
    await settled(page);
    return page.evaluate(() => document.elementFromPoint(700, 70).closest("header")?.textContent);
  };
  await page.evaluate(() => location.hash = "routes-v1alpha1.RouteSpec.weight");
  await arrivesAt(page, "routes-v1alpha1.RouteSpec.weight");
  assert.equal(await header(), "RouteSpec object v1alpha1 deprecated version Route.spec");

  await page.evaluate(() => location.hash = "shared.Parent.login");
  assert.equal(await header(), "Parent object in Route and Monitor");
  await search(page, "spec.owner.login");
  await page.keyboard.press("Enter");
  assert.equal(await header(), "Parent object Monitor.spec.owner");
  await page.locator('[id="shared.Parent.login"] .type a').click();
  await page.reload();
  await settled(page);
  assert.equal(await page.locator("article:target .path").textContent(), "Monitor.spec.owner.login");
});

onPage("two versions of a kind are compared", "routes", {}, async page => {
  await page.getByRole("link", {name: "to v1"}).click();
  await arrivesAt(page, "routes-v1.Route:changes");
  assert.deepEqual(await page.locator(":target td:nth-child(2)").allTextContents(), ["changed", "changed", "renamed", "changed", "added", "removed"]);
  await page.locator(":target").getByRole("link", {name: "spec.legacy"}).click();
  await arrivesAt(page, "routes-v1alpha1.RouteSpec.legacy");
});

for (const width of [1280, 390]) {
  onPage(`no table is cut off at ${width} px`, "routes", {viewport: {width, height: 800}}, async page => {
    await page.addStyleTag({content: "article { content-visibility: visible }"});
    assert.deepEqual(await page.locator(".table").evaluateAll(tables => tables.map(t => t.scrollWidth - t.clientWidth)), [0, 0]);
    assert.ok(await page.locator("main > .table").getByText("Route sends requests on").isVisible());
  });
}

onPage("on a phone, Copy and the menu cover nothing", "backup", {viewport: {width: 390, height: 700}}, async page => {
  const [button, text] = await Promise.all([".example button", ".example pre"].map(selector => page.locator(selector).boundingBox()));
  assert.ok(button.y >= text.y + text.height);
  await page.getByRole("button", {name: "Contents"}).click();
  await page.getByRole("combobox").click();
  assert.ok(await page.locator("nav").isHidden());
});

onPage("Tab goes on from a long list of results", "large", {}, async page => {
  await search(page, "name");
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.className), "theme");
});
