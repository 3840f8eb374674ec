// Whatever befalls a player in the middle of a turn, their move is played exactly once.
import assert from "node:assert/strict";
import { browserTests, devices, Guest } from "./support/guest.ts";
import { Peer } from "./support/peer.ts";
import { Server } from "./support/server.ts";

interface Duel {
  server: Server;
  rival: Peer;
  guest: Guest;
}

async function turnLeft({ guest }: Duel) {
  await guest.button(/^Left/).tap();
}

async function restart(duel: Duel) {
  const { token } = await duel.rival.expect("welcome");
  await duel.server.run();
  duel.rival = await Peer.hello("Tom", token);
}

/** `mishap` turns the guest's tank left, once. */
const survives = (mishap: (duel: Duel) => Promise<void>) => async () => {
  const server = await Server.start();
  const duel = { server, rival: await Peer.hello("Tom"), guest: await Guest.on(devices.phone) };
  const tanks = [
    { x: 2, y: 2, dir: "right" as const },
    { x: 10, y: 10, dir: "right" as const },
  ];
  const match = await duel.rival.create({ game: "tankwar", options: { tanks } });
  await duel.guest.arrive(`${server.url}#t=${match}`, "Ada");
  await duel.rival.expect("table", ({ seats }) => seats[1]?.name === "Ada");
  duel.rival.send({ type: "start" });
  await duel.guest.sees("Your turn");

  await mishap(duel);

  const { rival, guest } = duel;
  const tankAfter = async (seq: number) => {
    const state = await rival.expect("state", (each) => each.seq > seq);
    const tank = state.game === "tankwar" && state.view.tanks[1];
    assert(tank);
    return [tank.x, tank.y, tank.dir];
  };
  rival.send({ type: "move", action: "forward", seq: 0 });
  assert.deepEqual(await tankAfter(0), [10, 9, "up"]);
  // A second left turn, if one were on its way, would get in before this.
  rival.send({ type: "move", action: "forward", seq: 1 });
  await guest.button(/^Right/).tap();
  assert.deepEqual(await tankAfter(1), [11, 9, "right"]);
};

browserTests({
  "A reload keeps the seat and the move": survives(async (duel) => {
    await turnLeft(duel);
    await duel.guest.page.reload();
    await duel.guest.sees("Waiting for Tom");
  }),

  "Back does not forfeit": survives(async (duel) => {
    await duel.guest.page.waitForFunction(() => history.state);
    await duel.guest.page.goBack();
    await duel.guest.button("Close").tap();
    await turnLeft(duel);
  }),

  "A cut link is noticed, and a move made meanwhile arrives": survives(async (duel) => {
    duel.guest.mayLoseLink = true;
    duel.server.cutLink();
    await turnLeft(duel);
    await duel.guest.sees("Reconnecting…");
    duel.server.mendLink();
  }),

  "A move made just before the server is killed counts once": survives(async (duel) => {
    duel.guest.mayLoseLink = true;
    await turnLeft(duel);
    await duel.server.kill();
    await restart(duel);
  }),

  "A move made while the server is dead arrives": survives(async (duel) => {
    duel.guest.mayLoseLink = true;
    await duel.server.kill();
    await duel.guest.sees("Reconnecting…");
    await turnLeft(duel);
    await restart(duel);
  }),

  "A second tab takes over, and the first can take the seat back": survives(async (duel) => {
    const second = await duel.guest.newTab();
    await second.page.goto(duel.server.url);
    await duel.guest.sees("You are playing somewhere else");
    await turnLeft({ ...duel, guest: second });
    await second.sees("Waiting for Tom");
    await duel.guest.button("Play here").tap();
    await second.sees("You are playing somewhere else");
  }),
});
