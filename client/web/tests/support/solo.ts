// A phone in a game against a bot, for the measurements.
import type { Guest } from "./guest.ts";

/** What to tap for one move of each game. */
export const moves = {
  "Tank War": [/^Forward/],
  "Chutes & Ladders": [/^(Roll|Move|Pass)/],
  "Bug Zapper": [..."245175", "Shoot"],
};

export type Title = keyof typeof moves;

/** From the lobby to the first turn. */
export async function startGame(guest: Guest, title: Title) {
  await guest.button(new RegExp(`^${title}`)).tap();
  await guest.page.getByRole("radio", { name: "easy bot" }).check({ force: true });
  await guest.button("Play").tap();
  await guest.sees("Your turn");
}

export async function move(guest: Guest, title: Title) {
  await guest.sees("Your turn");
  for (const name of moves[title]) await guest.button(name).tap();
}
