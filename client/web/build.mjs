// Usage: node build.mjs OUTDIR
import { copyFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

if (process.argv.length !== 3) {
  console.error("Usage: node build.mjs OUTDIR");
  process.exit(2);
}
const outdir = resolve(process.argv[2]);
const source = fileURLToPath(new URL("src", import.meta.url));

await build({
  entryPoints: { app: join(source, "main.tsx") },
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome105", "firefox110", "safari16"],
  legalComments: "eof",
});
for (const file of ["index.html", "icon.svg"]) copyFileSync(join(source, file), join(outdir, file));
