// Usage: patterns.js OPENAPI.JSON TEXTS. Prints whether each pattern in Thing's spec matches each text.
import { readFileSync } from "node:fs";

const { properties } = JSON.parse(readFileSync(process.argv[2], "utf8")).components.schemas.DemoV1ThingSpec;
const texts = JSON.parse(process.argv[3]);
const verdicts = {};
for (const [name, { pattern }] of Object.entries(properties)) {
  const expression = new RegExp(pattern ?? "", "u");
  verdicts[name] = { pattern, matches: texts.map((text) => expression.test(text)) };
}
console.log(JSON.stringify(verdicts));
