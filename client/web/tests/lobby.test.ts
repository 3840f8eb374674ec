// Getting in, and the screens around the games.
import assert from "node:assert/strict";
import { pbkdf2Sync } from "node:crypto";
import { readFileSync } from "node:fs";
import { browserTests, devices, Guest } from "./support/guest.ts";
import { Peer } from "./support/peer.ts";
import { Server } from "./support/server.ts";

const password = "öpen sesame";

async function visitScreens(device: keyof typeof devices) {
  const server = await Server.start();
  const guest = await Guest.on(devices[device]);
  const check = async (text: string | RegExp) => {
    await guest.sees(text);
    await guest.checkAccessible();
  };
  await guest.page.goto(server.url);
  await check("Your name");
  await guest.answer("Your name", "Ada");
  await guest.button(/^Tank War/).click();
  await check("Against");
  await guest.button("Open the table").click();
  await guest.button("Add a bot").click();
  await check("Everybody is here.");
  await guest.button("Start").click();
  await guest.page.getByRole("timer").waitFor();
  await guest.button("Menu").click();
  await check("Quit the game");
  await guest.button("Quit the game").click();
  await guest.button("Quit").click();
  await guest.button("Lobby").click();
  await check("Start a game");
  await guest.button("Leaderboards").click();
  await check("Win %");
  await guest.button("Close").click();
  await guest.button("Replays").click();
  await guest.button(/^Replay \w+$/).click();
  await check("Position");
}

browserTests({
  "The screens are accessible on a light phone": () => visitScreens("phone"),
  "The screens are accessible on a dark desktop": () => visitScreens("desktop"),

  async "The page is at most 58 KB, all from its own server"() {
    const server = await Server.start();
    const guest = await Guest.on(devices.phone);
    await guest.arrive(server.url, "Ada");
    await guest.sees("Start a game");
    await guest.page.waitForLoadState("networkidle");
    const files = await guest.page.evaluate(() =>
      performance
        .getEntries()
        .filter((entry) => entry instanceof PerformanceResourceTiming)
        .map(({ name, encodedBodySize }) => ({ name, encodedBodySize })),
    );
    assert(files.some(({ name }) => name.includes("app.js")));
    for (const { name } of files) assert(name.startsWith(server.url), name);
    const bytes = files.reduce((sum, file) => sum + file.encodedBodySize, 0);
    assert(bytes > 0 && bytes <= 58_000, `${bytes} bytes`);
  },

  async "Markup in names and chat stays text"() {
    const [theirs, ours, words] = ["<u>Tom</u>", "<s>Ada&amp;", "<marquee>hi</marquee> &lt;"];
    const server = await Server.start();
    const host = await Peer.hello(theirs);
    const match = await host.create({ game: "tankwar" });
    const guest = await Guest.on(devices.phone);
    const seesAsText = async (text: string) => {
      await guest.sees(text);
      assert.equal(await guest.page.locator("u, s, marquee").count(), 0);
    };
    await guest.arrive(server.url, ours);
    await seesAsText(theirs);
    await guest.button(`Join ${match}`).click();
    await seesAsText(`Waiting for ${theirs} to start.`);
    host.send({ type: "start" });
    await guest.sees("Your turn");
    await seesAsText(ours);
    await guest.button("Chat").click();
    host.send({ type: "chat", text: words });
    await seesAsText(words);
    await guest.checkAccessible();
    await guest.answer("Message", words);
    await host.expect("chat", ({ from, text }) => from === ours && text === words);
    await guest.page.reload();
    await guest.button("Chat").click();
    await seesAsText(words);
  },

  async "A password is asked for, until it is right, and is never sent"() {
    const server = await Server.start("--password", password);
    const guest = await Guest.on(devices.phone);
    const sent: string[] = [];
    guest.page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => sent.push(String(payload))),
    );
    await guest.arrive(server.url, "Ada");
    await guest.answer("Password", "a guess");
    await guest.page
      .getByRole("alert")
      .getByText(/password/i)
      .waitFor();
    await guest.checkAccessible();
    await guest.answer("Password", password);
    await guest.sees("Start a game");
    assert.match(sent.join(), /password_proof/);
    assert.doesNotMatch(sent.join(), /sesame/);
  },

  async "A link with the password's secret lets a guest in, and leaves the address bar"() {
    const server = await Server.start("--password", password);
    const { fingerprint } = JSON.parse(readFileSync(`${server.folder}/contact.json`, "utf8"));
    const secret = pbkdf2Sync(password, fingerprint, 50_000, 16, "sha256").toString("hex");
    const guest = await Guest.on(devices.phone);
    await guest.arrive(`${server.url}#k=${secret}`, "Ada");
    await guest.sees("Start a game");
    assert.equal(guest.page.url(), server.url);
  },

  async "A guest who has typed nothing is not told that their password is wrong"() {
    const server = await Server.start("--password", password);
    const guest = await Guest.on(devices.phone);
    await guest.arrive(`${server.url}#k=${"0".repeat(32)}`, "Ada");
    await guest.sees("The password has changed, or this is another server.");
  },
});
