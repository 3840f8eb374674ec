// The big screen in a browser, and games for it to show.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Guest } from "./guest.ts";
import type { Peer } from "./peer.ts";
import { newFolder } from "./sandbox.ts";

export const sizes = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 720 },
];

/** Its clock runs as usual, and `page.clock.fastForward` spares a test the long waits. */
export async function television(url: string) {
  const screen = await Guest.on({ viewport: sizes[1], colorScheme: "dark" });
  await screen.page.clock.install();
  await screen.page.goto(url);
  return screen;
}

export async function scan({ page }: Guest) {
  const path = join(newFolder(), "screen.png");
  await page.getByRole("img", { name: "QR code to join" }).waitFor();
  await page.screenshot({ path });
  return execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", path]).toString().trim();
}

/** At each size. */
export async function checkLayout(screen: Guest, name: string) {
  for (const size of sizes) {
    await screen.page.setViewportSize(size);
    await screen.picture(name);
    await screen.checkFits();
    const cutOff = await screen.page
      .locator("aside, .screen-board, .stage")
      .evaluateAll((all) => all.filter((box) => box.scrollHeight > box.clientHeight + 1).length);
    assert.equal(cutOff, 0, `${name} at ${size.height}`);
  }
}

export async function start(host: Peer, guest: Peer, match: string) {
  guest.send({ type: "join", match });
  await guest.expect("joined", (place) => place.match === match);
  host.send({ type: "start" });
  await host.expect("state", (state) => state.match === match);
  return match;
}
