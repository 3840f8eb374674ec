// Measures the big screen's memory over many fast games and a few kills of the server.
//   tests/lan/isolated client/web/tests/run build/bin night.ts [ROUNDS] [GAMES_A_ROUND]
import { setTimeout as sleep } from "node:timers/promises";
import { closeBrowser, Guest } from "./support/guest.ts";
import { Peer } from "./support/peer.ts";
import { tidily } from "./support/sandbox.ts";
import { Server } from "./support/server.ts";
import { sizes, start } from "./support/television.ts";

const [rounds = 6, gamesARound = 20] = process.argv.slice(2).map(Number);
const games = ["tankwar", "chutes", "zapper"] as const;

await tidily(async () => {
  const server = await Server.start();
  const screen = await Guest.on({ viewport: sizes[1] });
  const { page } = screen;
  screen.mayLoseLink = true;
  // A faked clock would keep records on the heap, so only what paces the screen is hurried.
  await page.addInitScript(() => {
    const [now, every] = [performance.now.bind(performance), setInterval];
    performance.now = () => now() * 50;
    Object.assign(window, { setInterval: (tick: () => void, ms: number) => every(tick, ms / 10) });
  });
  await page.goto(`${server.url}screen`);
  const devtools = await page.context().newCDPSession(page);

  for (let round = 1; round <= rounds; round++) {
    for (let count = 0; count < gamesARound; count++) {
      const host = await Peer.hello(`Ada ${round}.${count}`);
      const guest = await Peer.hello(`Bob ${round}.${count}`);
      const game = games[count % games.length] ?? "tankwar";
      const match = await start(host, guest, await host.create({ game, options: { players: 2 } }));
      // Unlike a locator, this leaves nothing behind in the page.
      while (!(await page.evaluate(`document.body.textContent.includes("Table ${match}")`))) {
        await sleep(30);
      }
      host.send({ type: "end" });
      await host.expect("state", ({ result }) => !!result);
    }
    await server.kill();
    await server.run();
    await sleep(2000);
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await devtools.send("Runtime.getHeapUsage");
    const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
    const heapKiB = Math.round(usedSize / 1024);
    console.log({ games: round * gamesARound, kills: round, heapKiB, nodes, jsEventListeners });
  }
}).finally(closeBrowser);
