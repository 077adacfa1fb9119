// Usage: ajv.js SCHEMA [YAML]... Prints the errors of each manifest, or "" where it has none.
import { readFileSync } from "node:fs";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { parse } from "yaml";

const [schema, ...manifests] = process.argv.slice(2);
// An unknown keyword or format fails the compilation, except for the two that editors read.
const ajv = new Ajv({ allErrors: true, strictTypes: false, keywords: ["enumDescriptions", "deprecationMessage"] });
addFormats(ajv);
const validate = ajv.compile(JSON.parse(readFileSync(schema, "utf8")));
console.log(JSON.stringify(manifests.map((text) => (validate(parse(text)) ? "" : ajv.errorsText(validate.errors)))));
