// Measures every server in turn, and prints the figures and how they stand against our aims.
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { measure, median } from "./measure.mjs";
import manifest from "./package.json" with { type: "json" };

const [programs, parlorServer, runsText, windowText] = process.argv.slice(2);
const [runs, window] = [Number(runsText), Number(windowText)];
if (!Number.isInteger(runs) || runs < 1 || !(window >= 1 && window <= 60)) {
  console.error("RUNS must be a whole number from 1, and SECONDS from 1 to 60.");
  process.exit(2);
}

// Beside the build, since the temporary folder may be in memory and the journal needs a disk.
const data = mkdtempSync(join(programs, "data-"));
process.on("exit", () => rmSync(data, { recursive: true, force: true, maxRetries: 5 }));

const native = (kind, server) => ({ server, load: [join(programs, "load"), kind], warmUp: 1 });
const parlor = (kind) =>
  native(kind, () => [
    parlorServer,
    ...["--listen", "127.0.0.1", "--port", 0],
    ...["--data-dir", mkdtempSync(`${data}/`)],
  ]);
const script = (name) => join(import.meta.dirname, "colyseus", name);
const peers = {
  plain: parlor("plain"),
  WebSocket: parlor("websocket"),
  TLS: parlor("tls"),
  "bare sockets": native("bare", () => [join(programs, "bare")]),
  Colyseus: {
    server: () => [process.execPath, script("server.mjs")],
    load: [process.execPath, "--max-semi-space-size=64", script("load.mjs")],
    warmUp: 5, // For its compiler.
  },
};

const figures = {
  cpu: "CPU a turn, µs",
  memory: "Memory a match, KiB",
  roundTrip: "Round trip, µs",
  idle: "Idle memory, MiB",
  start: "Start, ms",
  serverShare: "Server, % of a core",
  loadShare: "Load, % of a core",
  otherShare: "Other work, % of a core",
};

const ratio = (one, other, most) => [
  `CPU, ${one} / ${other}`,
  (run) => run[one].cpu / run[other].cpu,
  most,
];
const amount = (name, figure, most) => [
  `${figures[figure]}, ${name}`,
  (run) => run[name][figure],
  most,
];
const aims = [
  ratio("plain", "bare sockets", 1.25),
  ratio("WebSocket", "plain", 1.25),
  ratio("WebSocket", "Colyseus", 1 / 3),
  ratio("TLS", "plain", 1.6),
  ratio("TLS", "Colyseus", 1 / 2),
  amount("plain", "memory", 8),
  amount("WebSocket", "memory", 16),
  amount("TLS", "memory", 64),
  amount("plain", "idle", 16),
  amount("plain", "start", 30),
];

function spread(values, digits) {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map(
    (value) => value.toFixed(digits),
  );
  return values.length > 1 ? `${middle} (${least}–${most})` : middle;
}

function printTable(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  console.log();
  for (const row of rows)
    console.log(
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join("  ")
        .trimEnd(),
    );
}

const results = [];
while (results.length < runs) {
  const run = {};
  for (const [name, peer] of Object.entries(peers)) {
    console.error(`Run ${results.length + 1} of ${runs}: ${name}`);
    run[name] = await measure(peer, window);
  }
  results.push(run);
}

const names = Object.keys(peers);
console.log(`Colyseus ${manifest.dependencies["@colyseus/core"]} on Node ${process.versions.node}`);
printTable([
  ["", ...names],
  ...Object.entries(figures).map(([figure, title]) => [
    title,
    ...names.map((name) =>
      spread(
        results.map((run) => run[name][figure]),
        1,
      ),
    ),
  ]),
]);
printTable([
  ["", "Measured", "At most", "Median", "Runs that met it"],
  ...aims.map(([title, figureOf, most]) => {
    const values = results.map(figureOf);
    const met = values.filter((value) => value <= most).length;
    return [
      title,
      spread(values, 2),
      most.toFixed(2),
      median(values) <= most ? "met" : "MISSED",
      `${met} of ${runs}`,
    ];
  }),
]);
if (results.some((run) => names.some((name) => run[name].otherShare > 10))) {
  console.log("\nOther work took over a tenth of a core. Run it again on a quiet machine.");
}
