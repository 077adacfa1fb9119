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
}, id, {timeout: 15000}).catch(async () => {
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
