// Saves a phone's screen in a game of Tank War. See scripts/phone-picture.
import { closeBrowser, devices, Guest } from "./support/guest.ts";
import { atEnd, tidily } from "./support/sandbox.ts";
import { Server } from "./support/server.ts";
import { move, startGame } from "./support/solo.ts";

await tidily(async () => {
  atEnd(closeBrowser);
  const server = await Server.start();
  const guest = await Guest.on({ ...devices.phone, deviceScaleFactor: 1.5, colorScheme: "dark" });
  await guest.arrive(server.url, "Ada");
  await startGame(guest, "Tank War");
  for (const name of [/^Forward/, /^Forward/, /^Right/, /^Forward/, /^Forward/, /^Forward/]) {
    await guest.button(name).tap();
    await guest.page.waitForTimeout(700);
  }
  await move(guest, "Tank War");
  await guest.page.waitForTimeout(1000);
  await guest.sees("Your turn");
  await guest.page.screenshot({ path: process.argv[2], animations: "disabled" });
});
