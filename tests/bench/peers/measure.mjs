// Starts one server and its load, each on a core of its own, and samples the server from /proc.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const SERVER_CORE = 0;
const LOAD_CORE = 1;
const BUSY_MATCHES = 200;
const RTT_SECONDS = 1;
const HELD_MATCHES = 1000;
const HELD_TURNS = 10;
const TICKS_PER_SECOND = Number(execFileSync("getconf", ["CLK_TCK"]));

const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

export const median = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};

// Children report in JSON lines. They get a bare environment, so that no variable can switch a
// framework to a cloud mode or to debug logging.
function launch(core, argv) {
  const child = spawn("taskset", ["-c", core, ...argv].map(String), {
    env: { PATH: process.env.PATH, NODE_ENV: "production" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  children.add(child);
  const exited = once(child, "exit").then(() => children.delete(child));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    pid: child.pid,
    async next() {
      const { value, done } = await lines.next();
      if (done) throw new Error(`${argv.join(" ")} ended early`);
      const port = /^listening on .*:(\d+)/.exec(value)?.[1];
      return port ? { port } : JSON.parse(value);
    },
    stop() {
      child.kill("SIGKILL");
      return exited;
    },
  };
}

// User and system time, of all threads.
function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
  return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
}

// Idle and iowait time, summed over the two cores in use.
const idleSeconds = () =>
  readFileSync("/proc/stat", "utf8")
    .split("\n")
    .map((line) => line.split(" "))
    .filter(([cpu]) => cpu === `cpu${SERVER_CORE}` || cpu === `cpu${LOAD_CORE}`)
    .reduce((sum, fields) => sum + (Number(fields[4]) + Number(fields[5])) / TICKS_PER_SECOND, 0);

const residentKiB = (pid) =>
  Number(/^Rss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1]);

async function startServer(peer) {
  const command = peer.server();
  const began = performance.now();
  const server = launch(SERVER_CORE, command);
  const { port } = await server.next();
  return { ...server, port, startMs: performance.now() - began };
}

async function measureSpeed(peer, window) {
  const server = await startServer(peer);
  const load = launch(LOAD_CORE, [
    ...peer.load,
    server.port,
    "speed",
    BUSY_MATCHES,
    peer.warmUp,
    window,
    RTT_SECONDS,
  ]);
  const sample = () => [cpuSeconds(server.pid), cpuSeconds(load.pid), idleSeconds()];
  await load.next();
  const before = sample();
  const { turns, seconds } = await load.next();
  const [cpu, loadCpu, idle] = sample().map((after, index) => after - before[index]);
  const roundTrip = (await load.next()).median;
  await load.stop();
  await server.stop();
  return {
    cpu: (cpu * 1e6) / turns,
    roundTrip,
    serverShare: (100 * cpu) / seconds,
    loadShare: (100 * loadCpu) / seconds,
    otherShare: Math.max(0, 200 - (100 * (idle + cpu + loadCpu)) / seconds),
  };
}

async function measureMemory(peer) {
  const server = await startServer(peer);
  await sleep(500);
  const idle = residentKiB(server.pid);
  const load = launch(LOAD_CORE, [...peer.load, server.port, "hold", HELD_MATCHES, HELD_TURNS]);
  await load.next();
  const held = residentKiB(server.pid);
  await load.stop();
  await server.stop();
  return { idle: idle / 1024, memory: (held - idle) / HELD_MATCHES };
}

async function measureStart(peer) {
  const times = [];
  for (let count = 0; count < 3; count++) {
    const server = await startServer(peer);
    times.push(server.startMs);
    await server.stop();
  }
  return { start: median(times) };
}

export const measure = async (peer, window) => ({
  ...(await measureSpeed(peer, window)),
  ...(await measureMemory(peer)),
  ...(await measureStart(peer)),
});
