// Each game to its end, against the terminal client: by touch on a phone, by keys on a desktop.
import assert from "node:assert/strict";
import type { Reply } from "../src/messages.ts";
import { browserTests, devices, Guest } from "./support/guest.ts";
import { Peer, type TableWanted } from "./support/peer.ts";
import { until } from "./support/sandbox.ts";
import { Server } from "./support/server.ts";
import { Terminal } from "./support/terminal.ts";

type State = Reply<"state">;

interface Script {
  table: TableWanted;
  /** The page's move, as buttons and as keys. */
  move(state: State): { buttons: (string | RegExp)[]; keys: string };
  terminalKeys: string[];
}

const scripts: Record<string, Script> = {
  // The page drives on, and the terminal circles through the edge of the map.
  "Tank War": {
    table: { game: "tankwar", options: { life: 3 } },
    move: () => ({ buttons: [/^Forward/], keys: "w" }),
    terminalKeys: ["a"],
  },
  "Chutes & Ladders": {
    table: {
      game: "chutes",
      options: {
        seed: 1,
        entry: "any",
        jumps: Array.from({ length: 11 }, (_, step) => [3 + step, 89 + step]),
      },
    },
    move: () => ({ buttons: [/^(Roll|Move|Pass)/], keys: " " }),
    terminalKeys: ["Space"],
  },
  "Bug Zapper": {
    table: { game: "zapper", options: { players: 2, bugs: 5, seed: 1 } },
    move(state) {
      const bug = state.game === "zapper" && state.view.bugs[0];
      assert(bug);
      const [x, y] = [bug.x + 32, bug.y + 32];
      return { buttons: [...`${x}`, /^y/, ...`${y}`, "Shoot"], keys: `${x} ${y}\n` };
    },
    terminalKeys: ["0 0", "Enter"],
  },
};

// The terminal drops a key that comes too early for a turn, so it is pressed again.
async function pressUntilTaken(terminal: Terminal, keys: string[], isTaken: () => boolean) {
  let nextPress = 0;
  await until(
    () => {
      if (isTaken()) return true;
      if (Date.now() < nextPress) return false;
      terminal.press(...keys);
      nextPress = Date.now() + 1000;
    },
    () => `The terminal does not move:\n${terminal.screen()}`,
  );
}

async function play(script: Script, device: keyof typeof devices) {
  const server = await Server.start();
  const host = await Peer.hello("Host");
  const match = await host.create({ ...script.table, watch: true });
  const terminal = new Terminal("Tom");
  const guest = await Guest.on(devices[device]);
  await guest.arrive(server.url, "Ada");
  await guest.button(`Join ${match}`).press("Enter");
  await host.expect("table", ({ seats }) => seats[0]?.name === "Ada");
  await terminal.expect("1 seat free");
  terminal.press("Enter");
  await terminal.expect("I am ready"); // A newcomer is shown the rules.
  await terminal.expect("Esc close"); // From now on the dialog takes keys.
  terminal.press("Enter");
  await terminal.expect("? rules"); // The table has its footer back.
  host.send({ type: "start" });

  let state = await host.expect("state");
  await guest.sees("Your turn");
  await guest.checkAccessible();
  if (device === "phone") {
    await guest.page.setViewportSize({ width: 640, height: 360 });
    await guest.checkFits();
    await guest.page.setViewportSize(devices.phone.viewport);
  }
  while (!state.result) {
    const { seq, waiting } = state;
    if (waiting.includes(0)) {
      await guest.sees("Your turn");
      await guest.checkFits();
      const { buttons, keys } = script.move(state);
      if (device === "desktop") await guest.page.keyboard.type(keys);
      else for (const name of buttons) await guest.button(name).tap();
    }
    if (waiting.includes(1)) {
      const isTaken = () => host.all("state").some((later) => later.seq > seq);
      await pressUntilTaken(terminal, script.terminalKeys, isTaken);
    }
    state = await host.expect("state", (later) => later.seq > seq);
  }

  assert.equal(state.result.winners.length, 1);
  const winner = state.result.winners[0] === 0 ? "Ada" : "Tom";
  await terminal.expect("eaderboard"); // Offered with the result.
  const result = guest.page.getByRole("region", { name: "Result" });
  assert.match(await result.innerText(), new RegExp(`^1(st|\\.)\\s+${winner}`, "m"));
  await guest.checkFits();
  await guest.checkAccessible();
}

browserTests(
  Object.fromEntries(
    Object.entries(scripts).flatMap(([title, script]) =>
      (["phone", "desktop"] as const).map((device) => [
        `${title} is played out on a ${device}, against a terminal`,
        () => play(script, device),
      ]),
    ),
  ),
);
