// Usage: node build.mjs OUTDIR
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { options } from "./bundling.mjs";

if (process.argv.length !== 3) {
  console.error("Usage: node build.mjs OUTDIR");
  process.exit(2);
}
const outdir = resolve(process.argv[2]);
const source = fileURLToPath(new URL("src", import.meta.url));

await build({
  entryPoints: { app: join(source, "main.tsx"), screen: join(source, "screen/main.tsx") },
  outdir,
  ...options,
});
for (const file of ["index.html", "icon.svg"]) copyFileSync(join(source, file), join(outdir, file));

// The big screen is a bundle of its own, so that no phone has to load it.
const html = readFileSync(join(source, "index.html"), "utf8");
writeFileSync(join(outdir, "screen.html"), html.replaceAll('"app.', '"screen.'));
