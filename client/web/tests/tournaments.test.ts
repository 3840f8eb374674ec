// Organising a tournament, and being in one.
import assert from "node:assert/strict";
import { browserTests, devices, Guest } from "./support/guest.ts";
import { Peer } from "./support/peer.ts";
import { Server } from "./support/server.ts";
import { checkLayout, television } from "./support/television.ts";

async function arrive() {
  const ada = await Guest.on(devices.phone);
  await ada.arrive((await Server.start()).url, "Ada");
  return ada;
}

async function open(guest: Guest, ...choices: string[]) {
  await guest.button("Tournaments").tap();
  await guest.button("New tournament").tap();
  for (const name of choices) await guest.page.getByRole("radio", { name, exact: true }).check();
  await guest.picture("new-tournament");
  await guest.button("Open the tournament").tap();
  return (await guest.page.getByRole("textbox", { name: /link/ }).inputValue()).slice(-4);
}

async function enter(match: string, name: string) {
  const peer = await Peer.hello(name);
  peer.send({ type: "join", match });
  await peer.expect("tournament");
  return peer;
}

const confirm = (guest: Guest, name: string) =>
  guest.page.getByRole("dialog").getByRole("button", { name, exact: true }).tap();

browserTests({
  async "A Swiss seats as many as were chosen, within reach of the lobby"() {
    const ada = await arrive();
    const code = await open(ada, "Swiss", "3");
    const bob = await enter(code, "Bob");
    await enter(code, "Cy");
    const dot = await Peer.hello("Dot");
    await ada.sees("Here now: 4");
    await ada.button("Start").tap();
    await ada.sees("Your turn");
    assert.equal((await bob.expect("table")).seats.length, 3);
    await ada.button("Menu").tap();
    await ada.button("Lobby chat and people").tap();
    await ada.sees("Dot");
    dot.send({ type: "lobby_chat", text: "Good luck" });
    await ada.sees("Good luck");
    await ada.answer("Message", "Thanks");
    await ada.sees("Thanks");
    await ada.picture("company");
  },

  async "The organiser of a mixed Swiss removes an entrant, and stops it"() {
    const ada = await arrive();
    const code = await open(ada, "All in turn", "Swiss", "Only organise");
    await ada.sees("Mixed Swiss");
    const bob = await enter(code, "Bob");
    const cy = await enter(code, "Cy");
    for (const name of ["Dot", "Eve"]) await enter(code, name);
    await ada.button("Remove Bob").tap();
    await confirm(ada, "Remove");
    await bob.expect("left", ({ reason }) => reason === "removed");
    await ada.button("Start").tap();
    const first = await cy.expect("state");
    cy.send({ type: "quit" });
    await ada.sees(/1 bye/);
    await cy.expect("tournament", ({ live }) => live.some(({ game }) => game !== first.game));
    await ada.sees(/^\w+ is (level with|above) \w+/);
    await ada.picture("standings");
    await ada.button("Organise").tap();
    await ada.button("Stop the tournament").tap();
    await confirm(ada, "Stop");
    await ada.button("Download CSV").waitFor();
    const screen = await television(new URL("screen", ada.page.url()).href);
    await screen.page.getByRole("list", { name: "Podium" }).waitFor();
    await checkLayout(screen, "stopped");
  },

  async "An entrant is seated out of a watched table, and can leave"() {
    const ada = await arrive();
    const bob = await Peer.hello("Bob");
    bob.send({ type: "create_tournament", game: "tankwar", options: { pace: 0, turn_seconds: 0 } });
    const { code } = await bob.expect("tournament");
    const cy = await enter(code, "Cy");
    await enter(code, "Dot");
    await ada.button("Enter").tap();
    await bob.expect("tournament", ({ entrants }) => entrants === 3);
    bob.send({ type: "start" });
    const { live } = await bob.expect("tournament", ({ live }) => live.length > 0);
    assert.deepEqual(live[0]?.players.sort(), ["Cy", "Dot"]);
    await ada.button("Watch").tap();
    await ada.sees(/you are watching/);
    cy.send({ type: "quit" });
    await ada.sees("Your turn");
    await ada.button("Menu").tap();
    await ada.button("Leave the tournament").tap();
    await confirm(ada, "Leave");
    await ada.sees("Start a game");
    await bob.expect("tournament", ({ standings }) =>
      standings.some(({ name, status }) => name === "Ada" && status === "left"),
    );
    assert.equal(await ada.page.getByText(/not at a table/).count(), 0);
  },
});
