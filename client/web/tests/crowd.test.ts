// Tank War for eight.
import assert from "node:assert/strict";
import { browserTests, devices, Guest } from "./support/guest.ts";
import { Peer } from "./support/peer.ts";
import { until } from "./support/sandbox.ts";
import { Server } from "./support/server.ts";
import { checkLayout, television } from "./support/television.ts";

const sizes = [devices.desktop.viewport, { width: 640, height: 360 }, devices.phone.viewport];

async function checkEverySize(guest: Guest, name: string) {
  for (const size of sizes) {
    await guest.page.setViewportSize(size);
    await guest.picture(name);
    await guest.checkFits();
  }
  await guest.checkAccessible();
}

async function checkNamesAreWhole({ page }: Guest) {
  const cut = await page
    .locator(".player-name bdi, .room-seats b")
    .evaluateAll((all) => all.filter((name) => name.scrollWidth > name.clientWidth).length);
  assert.equal(cut, 0);
}

const awaited = (guest: Guest, count: number) =>
  until(
    async () => (await guest.page.locator("[data-waiting=true]").count()) === count,
    () => `It never showed ${count} yet to move.`,
  );

browserTests({
  async "One tap fills a table for eight with bots, and who is destroyed leaves freely"() {
    const server = await Server.start();
    const ada = await Guest.on(devices.phone);
    await ada.arrive(server.url, "Ada");
    await ada.button(/^Tank War/).tap();
    await ada.page.getByRole("radio", { name: "8", exact: true }).check();
    await ada.page.getByRole("combobox", { name: "Life" }).selectOption({ label: "3" });
    await ada.page.getByRole("combobox", { name: "Map" }).selectOption({ label: "Blitz" });
    await checkEverySize(ada, "form");
    await ada.button("Open the table").tap();
    await ada.sees("Waiting for 7 more.");
    await checkEverySize(ada, "room");
    await ada.button("Fill with bots").tap();
    await ada.sees("Everybody is here.");
    await ada.picture("full");
    await checkNamesAreWhole(ada);
    await ada.button("Start").tap();
    await ada.sees("YOU");
    await ada.picture("start");
    await checkNamesAreWhole(ada);
    // Driving straight on leads off the map in the end.
    await ada.button(/^Left/).tap();
    for (;;) {
      await ada.sees(/^(Your turn|You are out)$/);
      if (await ada.button("Leave").count()) break;
      await ada.page.keyboard.press("w");
    }
    await ada.picture("bots");
    await ada.button("Leave").tap();
    await ada.sees("Start a game");
  },

  async "The page, the big screen and the replay tell who waits, who fell to whom, and the places"() {
    const server = await Server.start();
    const names = ["Bartholomew", "Cy", "Dorothea", "Eve", "Ferdinand", "Gus", "Hildegard"];
    const peers = await Promise.all(names.map((name) => Peer.hello(name)));
    const [host] = peers;
    assert(host);
    // The host shoots Ada on the first turn, and the others drive down side by side.
    const tanks = [
      { x: 3, y: 15, dir: "right" as const },
      { x: 7, y: 14, dir: "down" as const },
      ...[9, 10, 11, 13, 15, 17].map((x) => ({ x, y: 3, dir: "down" as const })),
    ];
    const match = await host.create({ game: "tankwar", options: { players: 8, life: 2, tanks } });
    const ada = await Guest.on(devices.phone);
    await ada.arrive(`${server.url}#t=${match}`, "Ada");
    await ada.sees("Waiting for 6 more.");
    for (const peer of peers.slice(1)) {
      peer.send({ type: "join", match });
      await peer.expect("joined");
    }
    host.send({ type: "start" });
    const screen = await television(`${server.url}screen`);
    await awaited(screen, 8);
    const move = (peer: Peer) => peer.send({ type: "move", action: "forward", seq: 0 });
    peers.slice(3).forEach(move);
    await awaited(ada, 4);
    await awaited(screen, 4);
    await checkEverySize(ada, "play");
    await ada.button(/^Forward/).tap();
    await ada.sees("Waiting for 3 players");
    peers.slice(0, 3).forEach(move);
    for (const guest of [ada, screen]) {
      await guest.sees("Bartholomew shoots down Ada");
      await guest.sees("✕ by A");
    }
    await ada.sees("You are out");
    assert.equal(await ada.button(/^Forward/).count(), 0);
    await checkEverySize(ada, "out");
    await checkLayout(screen, "crowd");
    for (const peer of peers.slice(1)) peer.send({ type: "quit" });
    await screen.sees(/1\. Bartholomew/); // First, as it shows a result for only a few seconds.
    await checkLayout(screen, "crowd-result");
    await ada.sees(/1\. Bartholomew/);
    await checkEverySize(ada, "places");
    await ada.button("Lobby").tap();
    await ada.button("Replays").tap();
    await ada.button(/^Replay /).tap();
    await ada.sees("1st");
    await checkEverySize(ada, "replay");
  },
});
