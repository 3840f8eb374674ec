// Writes the built page as C++: the definitions of protocol/page.hpp.
// Usage: node embed.mjs PAGE_DIR OUTPUT.cpp
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { literal } from "./bundling.mjs";

const types = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
};

const [folder, output] = process.argv.slice(2);
const files = readdirSync(folder)
  .sort()
  .map((name) => ({ name, bytes: readFileSync(join(folder, name)) }));

const hash = createHash("sha256");
for (const { name, bytes } of files) hash.update(`${name} ${bytes.length}\n`).update(bytes);
const version = hash.digest("hex").slice(0, 16);

function entry({ name, bytes }) {
  const type = types[extname(name)];
  if (!type) throw new Error(`embed.mjs knows no content type for ${name}.`);
  const isHtml = extname(name) === ".html";
  const path = name.replace(/(^index)?\.html$/, "");
  const body = isHtml ? Buffer.from(bytes.toString().replaceAll("PAGE_VERSION", version)) : bytes;
  const gzipped = gzipSync(body, { level: 9 });
  return `PageFile{"/${path}", "${type}",\n${literal(body)},\n${literal(gzipped)}}`;
}

writeFileSync(
  output,
  `// Written by client/web/embed.mjs.
#include "protocol/page.hpp"

#include <array>

namespace parlor {

std::span<const PageFile> page_files() {
  using namespace std::string_view_literals;
  static constexpr std::array files{${files.map(entry).join(",\n")}};
  return files;
}

std::string_view page_version() { return "${version}"; }

}  // namespace parlor
`,
);
