// People, ratings and tournaments.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browserTests, devices, Guest } from "./support/guest.ts";
import { Peer } from "./support/peer.ts";
import { Server } from "./support/server.ts";

async function arrive(url: string, name: string, device: keyof typeof devices = "phone") {
  const guest = await Guest.on(devices[device]);
  await guest.arrive(url, name);
  return guest;
}

async function check(guest: Guest, text: string | RegExp) {
  await guest.sees(text);
  await guest.checkAccessible();
}

async function quit(guest: Guest) {
  await guest.button("Menu").click();
  await guest.button("Quit the game").click();
  await guest.button("Quit").click();
}

browserTests({
  async "Friends chat, and an invitation takes one tap from each"() {
    const server = await Server.start();
    const ada = await arrive(server.url, "Ada");
    const bob = await arrive(server.url, "Bob", "desktop");
    await bob.answer("Message", "<u>anyone?</u>");
    await check(ada, "<u>anyone?</u>");
    await ada.button("Invite Bob to Bug Zapper").click();
    await bob.button("Not now").click();
    await ada.sees("Bob says not now.");
    await bob.button("Invite Ada to Tank War").click();
    await check(ada, "Bob invites you to Tank War");
    await ada.button("Accept").click();
    await ada.sees("Your turn");
    const cy = await Peer.hello("Cy");
    cy.send({ type: "browse" });
    cy.send({ type: "watch", match: (await cy.expect("tables")).rows[0]?.match ?? "" });
    await ada.sees(/Cy watching/);
  },

  async "A seat that is held for a friend is offered to nobody else"() {
    const server = await Server.start();
    const [bob] = [await Peer.hello("Bob"), await Peer.hello("Cy")];
    bob.send({ type: "invite", name: "Cy", game: "tankwar" });
    const { match } = await bob.expect("joined");
    const ada = await arrive(server.url, "Ada");
    await ada.sees(`${match} · held for Cy`);
    assert.equal(await ada.button(`Join ${match}`).count(), 0);
  },

  async "A waiting room invites to its free seat"() {
    const server = await Server.start();
    const ada = await arrive(server.url, "Ada");
    const bob = await arrive(server.url, "Bob");
    await ada.button(/^Tank War/).click();
    await ada.button("Open the table").click();
    await ada.button("Invite Bob").click();
    await bob.button("Accept").click();
    await ada.sees("Everybody is here.");
  },

  async "A solo round starts at once, and its best is on the player's page"() {
    const server = await Server.start();
    const ada = await arrive(server.url, "Ada", "desktop");
    await ada.button(/^Bug Zapper/).click();
    await ada.button("Play").click();
    await ada.sees("Your turn");
    const cy = await Peer.hello("Cy");
    cy.send({ type: "browse" });
    cy.send({ type: "watch", match: (await cy.expect("tables")).rows[0]?.match ?? "" });
    let state = await cy.expect("state");
    while (state.game === "zapper" && !state.result) {
      const { seq, view } = state;
      const [bug] = view.bugs;
      assert(bug);
      await ada.sees("Your turn");
      await ada.page.keyboard.type(`${bug.x + 32} ${bug.y + 32}\n`);
      state = await cy.expect("state", (next) => next.seq > seq);
    }
    await ada.button("Play again").waitFor();
    await check(ada, /^\s*New best!/);
    await ada.button("Lobby").click();
    await ada.button("Ada").click();
    await ada.page.getByRole("radio", { name: "Bug Zapper" }).check();
    await check(ada, "Solo bests");
  },

  async "Play now offers a bot when nobody comes"() {
    const server = await Server.start();
    const ada = await arrive(server.url, "Ada");
    await ada.button("Play now: Tank War").click();
    await check(ada, "Free seat");
    await ada.button("Play a bot").click();
    await ada.sees("Your turn");
  },

  async "A result changes a rating, which a player's page charts"() {
    const server = await Server.start();
    const bob = await Peer.hello("Bob");
    const ada = await arrive(server.url, "Ada");
    for (let game = 0; game < 2; game++) {
      await ada.button("Play now: Tank War").click();
      await ada.sees("Free seat");
      bob.send({ type: "play_now", game: "tankwar" });
      await ada.sees("Your turn");
      bob.send({ type: "quit" });
      await check(ada, /^\+\d+$/);
      await ada.sees("Your rating");
      await ada.button("Lobby").click();
    }
    await ada.button("Leaderboards").click();
    await ada.page.getByRole("radio", { name: "Ratings" }).check();
    await check(ada, "Rating");
    await ada.page.getByRole("table").getByRole("button", { name: "Ada" }).click();
    await check(ada, /^Rating over time/);
    await ada.sees(/2 won/);
    await ada
      .button(/^Replay: /)
      .first()
      .click();
    await ada.sees("Replay · Tank War");
    await ada.button("Close the replay").click();
    await ada.sees("Recent games");
  },

  async "A tournament outlives a reload and a restart, and ends on a podium"() {
    const server = await Server.start();
    const ada = await arrive(server.url, "Ada");
    ada.mayLoseLink = true;
    await ada.button("Tournaments").click();
    await ada.button("New tournament").click();
    await check(ada, "Format");
    await ada.button("Open the tournament").click();
    await ada.button("Fewer rounds").click();
    await ada.sees(/meets everybody once/);
    await ada.button("Add a bot: easy").click();
    await ada.button(/^Remove /).waitFor();
    await check(ada, /about \d+ min/);
    const link = await ada.page.getByRole("textbox", { name: /link/ }).inputValue();
    await ada.page.reload();
    await ada.button("Start").click();
    await ada.button("Pause").click();
    await check(ada, /Paused/);
    await server.kill();
    await server.run();
    await ada.page.reload();
    await ada.button("Resume").click();
    await ada.sees("Your turn");
    await quit(ada);
    await ada.sees("Points");
    await check(ada, /is the champion/);
    const download = ada.page.waitForEvent("download");
    await ada.button("Download CSV").click();
    assert.match(readFileSync(await (await download).path(), "utf8"), /rank,name,points.*Ada/s);
    await ada.button("Lobby").click();
    await ada.sees("Start a game");

    const bob = await arrive(link, "Bob", "desktop");
    await bob.button(/^Replay: /).waitFor();
    await check(bob, /is the champion/);
    await bob.button(/^Replay: /).click();
    await bob.sees("Replay · Tank War");
  },

  async "With nothing to play, one watches another table"() {
    const server = await Server.start();
    const [bob, cy] = [await Peer.hello("Bob"), await Peer.hello("Cy")];
    bob.send({ type: "create_tournament", game: "tankwar", options: { pace: 0, turn_seconds: 0 } });
    const { code } = await bob.expect("tournament");
    for (const peer of [bob, cy]) peer.send({ type: "join", match: code });
    await bob.expect("tournament", ({ entrants }) => entrants === 2);
    bob.send({ type: "start" });
    const ada = await arrive(server.url, "Ada", "desktop");
    await check(ada, "Tank War league");
    await ada.button("Follow").click();
    await check(ada, "Points");
    await ada.sees(/you are watching/);
    await ada.button("Standings").click();
    await ada.page.reload();
    await ada.button("Standings").click();
    bob.send({ type: "organise", code, action: "stop" });
    await ada.button("Lobby").click();
    await ada.sees("Start a game");
  },
});
