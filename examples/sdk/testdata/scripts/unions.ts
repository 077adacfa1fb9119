// This compiles only if TypeScript narrows a union by its tag. It prints zod's verdicts.
import type { OneV1LogicProbe } from "../../_generated/awkward/hey-api/index.js";
import { zOneV1LogicProbe, zOneV1LogicSink, zOneV1Shapes } from "../../_generated/awkward/hey-api/zod.gen.js";

function target(probe: OneV1LogicProbe): string {
  if (probe.type === "HTTP") return probe.path;
  // @ts-expect-error Only the other member has a path.
  probe.path;
  return probe.command.join(" ");
}

console.log(target(zOneV1LogicProbe.parse({ type: "Shell", command: ["a", "b"] })));
for (const probe of [{ type: "HTTP", path: "/" }, { type: "HTTP", command: ["a"] }, { type: "TCP" }]) {
  console.log(zOneV1LogicProbe.safeParse(probe).success);
}
for (const sink of [{}, { to: "File" }]) console.log(zOneV1LogicSink.safeParse(sink).success);
for (const type of ["Bug", "Cat"]) console.log(zOneV1Shapes.safeParse({ pet: { type, legs: 6 } }).success);
