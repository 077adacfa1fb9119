// This compiles only if TypeScript narrows a union by its tag. It prints zod's verdicts.
import type { OneV1ThingSpecProbe } from "../../_generated/awkward/hey-api/index.js";
import { zOneV1ThingSpecProbe, zOneV1ThingSpecSink } from "../../_generated/awkward/hey-api/zod.gen.js";

function target(probe: OneV1ThingSpecProbe): string {
  if (probe.type === "HTTP") return probe.path;
  // @ts-expect-error Only the other member has a path.
  probe.path;
  return probe.command.join(" ");
}

console.log(target(zOneV1ThingSpecProbe.parse({ type: "Shell", command: ["a", "b"] })));
for (const probe of [{ type: "HTTP", path: "/" }, { type: "HTTP", command: ["a"] }, { type: "TCP" }]) {
  console.log(zOneV1ThingSpecProbe.safeParse(probe).success);
}
for (const sink of [{}, { to: "File" }]) console.log(zOneV1ThingSpecSink.safeParse(sink).success);
