// Prints the page's figures for docs/performance.md. It judges none of them.
import { setTimeout as sleep } from "node:timers/promises";
import { closeBrowser, devices, Guest } from "./support/guest.ts";
import { atEnd, tidily } from "./support/sandbox.ts";
import { Server } from "./support/server.ts";
import { move, moves, startGame, type Title } from "./support/solo.ts";

const visits = 5;
const playMs = 6000;
const idleMs = 5000;
const bytesASecond = 10e6 / 8;

const rank = (values: number[], share: number) =>
  [...values].sort((a, b) => a - b)[Math.round((values.length - 1) * share)]?.toFixed(0);
const spread = (values: number[]) => `${rank(values, 0.5)} (${rank(values, 0)}–${rank(values, 1)})`;

async function slowPhone() {
  const guest = await Guest.on({ ...devices.phone, deviceScaleFactor: 2 });
  const tools = await guest.page.context().newCDPSession(guest.page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 20,
    downloadThroughput: bytesASecond,
    uploadThroughput: bytesASecond,
  });
  await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  return { guest, tools };
}

/** With an empty cache and no key. The name is there already, so that typing is not counted. */
async function timeToLobby(url: string, name: string) {
  const { guest } = await slowPhone();
  await guest.page.addInitScript((name) => {
    localStorage.setItem("name", name);
    new MutationObserver((_, observer) => {
      if (!document.querySelector(".lobby-games button")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => console.info(performance.now())));
    }).observe(document, { childList: true, subtree: true });
  }, name);
  const drawn = guest.page.waitForEvent("console", (message) => message.type() === "info");
  await guest.page.goto(url);
  const ms = Number((await drawn).text());
  await guest.page.close();
  return ms;
}

async function idleWork({ tools }: Awaited<ReturnType<typeof slowPhone>>) {
  const read = async () => (await tools.send("Performance.getMetrics")).metrics;
  await tools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await sleep(2000);
  const before = await read();
  await sleep(idleMs);
  const after = await read();
  const gain = (name: string) => {
    const [from, to] = [before, after].map((all) => all.find((each) => each.name === name)?.value);
    return Number(to) - Number(from);
  };
  const work = `${(gain("TaskDuration") * 1000).toFixed(1)} ms of CPU`;
  return `${work}, ${gain("RecalcStyleCount")} restyles, ${gain("LayoutCount")} layouts`;
}

/** The time from each frame to the next, while moves are made as soon as they are offered. */
async function frameGaps(guest: Guest, title: Title) {
  let isDone = false;
  const gaps = guest.page
    .evaluate(async (playMs) => {
      const frame = () => new Promise<number>(requestAnimationFrame);
      const start = await frame();
      const gaps = [];
      for (let last = start; last - start < playMs;) {
        const now = await frame();
        gaps.push(now - last);
        last = now;
      }
      return gaps;
    }, playMs)
    .finally(() => {
      isDone = true;
    });
  while (!isDone) {
    await move(guest, title);
    await sleep(500);
  }
  return gaps;
}

await tidily(async () => {
  atEnd(closeBrowser);
  const { url } = await Server.start();
  const times = [];
  for (let i = 0; i < visits; i++) times.push(await timeToLobby(url, `Guest${i}`));
  console.log(`To the lobby: ${spread(times)} ms`);

  const idler = await slowPhone();
  await idler.guest.arrive(url, "Idler");
  await idler.guest.sees("Start a game");
  console.log(`Idle in the lobby: ${await idleWork(idler)}`);

  for (const [i, title] of (Object.keys(moves) as Title[]).entries()) {
    const phone = await slowPhone();
    await phone.guest.arrive(url, `Player${i}`);
    await startGame(phone.guest, title);
    const gaps = await frameGaps(phone.guest, title);
    const rate = (gaps.length * 1000) / gaps.reduce((sum, gap) => sum + gap);
    console.log(`${title}: ${rate.toFixed(1)} frames a second, worst gap ${rank(gaps, 1)} ms`);
    await phone.guest.button("Pause").tap();
    await phone.guest.sees("Your turn");
    console.log(`  idle, paused: ${await idleWork(phone)}`);
    await phone.guest.page.close();
  }
});
