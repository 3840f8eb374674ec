// The big screen, which nobody touches.
import assert from "node:assert/strict";
import { browserTests, devices, Guest } from "./support/guest.ts";
import { Peer } from "./support/peer.ts";
import { until } from "./support/sandbox.ts";
import { Server } from "./support/server.ts";
import { checkLayout, scan, start, television } from "./support/television.ts";

/** Hurries the screen's clock, in steps too short to make it give up on its socket. */
const comesTo = (screen: Guest, text: string | RegExp) =>
  until(
    async () => {
      if (await screen.page.locator(".screen-feature").getByText(text).count()) return true;
      await screen.page.clock.fastForward(1500);
    },
    () => `The screen never came to ${text}.`,
  );

browserTests({
  async "Opened on localhost, its code leads to the LAN, and it takes no name"() {
    const server = await Server.start();
    const screen = await Guest.on(devices.desktop);
    await screen.page.goto(`http://localhost:${Server.port}/screen`);
    await screen.sees("Nobody here");
    assert.equal(`${await scan(screen)}/`, server.url);
    await Peer.hello("<b>Ada</b>");
    await screen.sees("<b>Ada</b>");
    await screen.sees("1 here");
    await checkLayout(screen, "welcome");
    await screen.checkAccessible();
    const bytes = await screen.page.evaluate(() =>
      performance
        .getEntries()
        .filter((entry) => entry instanceof PerformanceResourceTiming)
        .reduce((sum, file) => sum + file.encodedBodySize, 0),
    );
    assert(bytes > 0 && bytes <= 60_000, `${bytes} bytes`);
    assert(server.output.includes(`${server.url}screen`), server.output);
  },

  async "It asks for the password once, and its code lets a phone or another screen in"() {
    const server = await Server.start("--password", "open sesame");
    const screen = await television(`${server.url}screen`);
    await screen.answer("Password", "open sesame");
    const link = await scan(screen);
    await screen.page.reload();
    assert.equal(await scan(screen), link);
    const phone = await Guest.on(devices.phone);
    await phone.arrive(link, "Ada");
    await screen.sees("Ada");
    assert.equal(await scan(await television(link.replace("/#", "/screen#"))), link);
  },

  async "It goes round the live games, lingers on a result, and comes back after a kill"() {
    const server = await Server.start();
    const screen = await television(`${server.url}screen`);
    const [ada, bob] = [await Peer.hello("Ada"), await Peer.hello("Bob")];
    const duel = await start(
      ada,
      bob,
      await ada.create({ game: "tankwar", options: { turn_seconds: 60 } }),
    );
    await screen.sees(`Table ${duel}`);
    ada.send({ type: "pause" });
    await screen.sees("Tank War · paused");
    ada.send({ type: "quit" });
    await screen.sees("Bob wins");
    await checkLayout(screen, "result");
    await comesTo(screen, "Tonight");
    await checkLayout(screen, "tonight");
    await bob.expect("table", ({ watchers }) => watchers === 0);

    for (const game of ["chutes", "zapper"] as const) {
      const host = await Peer.hello(`Host of ${game}`);
      const match = await host.create({ game, options: { players: 2 } });
      await start(host, await Peer.hello(`Guest of ${game}`), match);
    }
    for (const title of ["Chutes & Ladders", "Bug Zapper"]) {
      await comesTo(screen, title);
      await checkLayout(screen, title);
    }

    screen.mayLoseLink = true;
    await server.kill();
    await screen.sees("Reconnecting…");
    await server.run();
    await Peer.hello("Eve");
    await screen.sees("Eve");
    await comesTo(screen, "Chutes & Ladders");
  },

  async "It follows a tournament from its entries to its podium"() {
    const server = await Server.start();
    const screen = await television(`${server.url}screen`);
    const [ada, bob] = [await Peer.hello("Ada"), await Peer.hello("Bob")];
    const options = { pace: 0, turn_seconds: 0 };
    ada.send({ type: "create_tournament", game: "tankwar", rounds: 1, options });
    const { code } = await ada.expect("tournament");
    for (const peer of [ada, bob]) peer.send({ type: "join", match: code });
    await screen.page.getByRole("list", { name: "Entrants" }).getByText("Bob").waitFor();
    const crowd = await Promise.all([..."CDEFGHIJKLMN"].map((each) => Peer.hello(each.repeat(12))));
    for (const peer of crowd) peer.send({ type: "join", match: code });
    await screen.sees("and 2 more");
    await checkLayout(screen, "entries");
    await screen.page.clock.fastForward(4000);
    const names = screen.page.getByRole("list", { name: "Who is here" });
    await until(
      () => names.evaluate((list) => list.scrollTop > 0),
      () => "The next line of names never came.",
    );
    for (const peer of crowd) peer.send({ type: "leave_tournament" });
    await ada.expect("tournament", ({ entrants }) => entrants === 2);
    ada.send({ type: "start" });
    await screen.sees(`Table ${(await ada.expect("joined")).match}`);
    await screen.page.locator("aside").getByRole("cell", { name: "Bob" }).waitFor();
    await checkLayout(screen, "round");
    bob.send({ type: "quit" });
    await comesTo(screen, /Ada is the champion/);
    const first = screen.page.getByRole("list", { name: "Podium" }).getByRole("listitem").first();
    assert.match(await first.innerText(), /^Ada/);
    await checkLayout(screen, "podium");
    await (await television(`${server.url}screen`)).sees(/Ada is the champion/);
  },
});
