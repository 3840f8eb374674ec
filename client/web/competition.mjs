// Writes a competition's page as C++: the definitions of client/bot/arena/page_bundle.hpp.
// Usage: node competition.mjs OUTPUT.cpp
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { literal, options } from "./bundling.mjs";

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL("src/competition/main.tsx", import.meta.url))],
  outdir: "unwritten",
  write: false,
  ...options,
});
const part = (ending) =>
  literal(Buffer.from(outputFiles.find(({ path }) => path.endsWith(ending)).contents));

writeFileSync(
  process.argv[2],
  `// Written by client/web/competition.mjs.
#include "client/bot/arena/page_bundle.hpp"

namespace parlor::arena {

using namespace std::string_view_literals;

std::string_view page_script() { return ${part(".js")}; }
std::string_view page_style() { return ${part(".css")}; }

}  // namespace parlor::arena
`,
);
