// Saves a phone's screen among eight tanks, and at the end of a league. See scripts/phone-pictures.
import { closeBrowser, devices, Guest } from "./support/guest.ts";
import { Peer } from "./support/peer.ts";
import { tidily } from "./support/sandbox.ts";
import { Server } from "./support/server.ts";

const friends = ["Bo", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana"];

async function arrive(server: Server, match: string) {
  const ada = await Guest.on({ ...devices.phone, deviceScaleFactor: 1.5, colorScheme: "dark" });
  await ada.arrive(`${server.url}#t=${match}`, "Ada");
  return ada;
}

const save = ({ page }: Guest, name: string) =>
  page.screenshot({ path: `${process.argv[2]}/${name}.png`, animations: "disabled" });

async function crowd() {
  const server = await Server.start();
  const peers = await Promise.all(friends.map((name) => Peer.hello(name)));
  const [host, ...others] = peers;
  if (!host) return;
  const options = { players: 8, seed: 1, turn_seconds: 10 };
  const match = await host.create({ game: "tankwar", options });
  const ada = await arrive(server, match);
  await ada.sees("Waiting for 6 more.");
  for (const peer of others) {
    peer.send({ type: "join", match });
    await peer.expect("joined");
  }
  host.send({ type: "start" });

  // Each drives in from its edge, and turns at its own time.
  for (let seq = 0; seq < 7; seq++) {
    await host.expect("state", (state) => state.seq === seq);
    await ada.button(seq === 3 ? /^Right/ : /^Forward/).tap();
    for (const [index, peer] of peers.entries()) {
      peer.send({ type: "move", action: seq === 2 + (index % 4) ? "right" : "forward", seq });
    }
  }
  await host.expect("state", (state) => state.seq === 7);
  await ada.sees("Your turn");
  await save(ada, "phone");
}

async function champion() {
  const server = await Server.start();
  const peers = await Promise.all(friends.slice(0, 3).map((name) => Peer.hello(name)));
  const [organiser] = peers;
  if (!organiser) return;
  organiser.send({ type: "create_tournament", game: "tankwar", rounds: 1 });
  const { code } = await organiser.expect("tournament");
  for (const peer of peers) peer.send({ type: "join", match: code });
  const ada = await arrive(server, code);
  await organiser.expect("tournament", ({ entrants }) => entrants === 4);
  organiser.send({ type: "start" });

  // At each table, the later name gives up.
  for (let round = 1; round <= 3; round++) {
    for (const peer of peers) await peer.expect("state", ({ result }) => !result);
    for (const [index, peer] of peers.entries()) {
      const { seats } = await peer.expect("table");
      if (seats.every(({ name = "" }) => name <= (friends[index] ?? "")))
        peer.send({ type: "quit" });
    }
    for (const peer of peers) await peer.expect("state", ({ result }) => !!result);
  }
  await ada.sees(/is the champion/);
  await save(ada, "champion");
}

try {
  await tidily(crowd);
  await tidily(champion);
} finally {
  await closeBrowser();
}
