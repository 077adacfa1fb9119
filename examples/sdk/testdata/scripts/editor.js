// Usage: editor.js SCHEMA YAML LINE COLUMN. Prints what yaml-language-server shows for that file,
// with the cursor at that place. Lines and columns count from 0.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { getLanguageService } = require("yaml-language-server");
const { TextDocument } = require("vscode-languageserver-textdocument");

const [schema, text, line, character] = process.argv.slice(2);
const service = getLanguageService({
  // Whatever is asked for is this one file, so nothing is fetched.
  schemaRequestService: async () => readFileSync(schema, "utf8"),
  workspaceContext: { resolveRelativePath: (path) => path },
});
service.configure({ validate: true, hover: true, completion: true, schemas: [{ uri: "file:///schema.json", fileMatch: ["*.yaml"] }] });

const document = TextDocument.create("file:///manifest.yaml", "yaml", 1, text);
const cursor = { line: Number(line), character: Number(character) };
const problems = await service.doValidation(document, false);
const hover = await service.doHover(document, cursor);
const { items } = await service.doComplete(document, cursor, false);
console.log(JSON.stringify({
  problems: problems.map((problem) => problem.message),
  hover: hover?.contents.value,
  offers: Object.fromEntries(items.map((item) => [item.label, item.documentation?.value ?? item.documentation ?? ""])),
}));
