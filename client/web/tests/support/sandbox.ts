// What every part of a test needs: the settings from ./run, patience, and tidying up.
import { mkdtempSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Only a test that fails waits this long. Some of the page's own waits take ten seconds. */
export const patienceMs = 30_000;

export function setting(name: "ADDRESS" | "BIN_DIR" | "CHROMIUM"): string {
  const value = process.env[`PARLOR_${name}`];
  if (!value) throw new Error("Start this with client/web/tests/run.");
  return value;
}

export const program = (name: string) => join(setting("BIN_DIR"), name);
export const newFolder = () => mkdtempSync(join(homedir(), "folder-"));

type Maybe<T> = T | undefined | null | false;

/** Asks until there is an answer. `missing` describes the failure. */
export async function until<T>(
  ask: () => Maybe<T> | Promise<Maybe<T>>,
  missing: () => string,
): Promise<T> {
  const deadline = Date.now() + patienceMs;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(20);
  }
  throw new Error(missing());
}

const chores: (() => unknown)[] = [];

export function atEnd(chore: () => unknown) {
  chores.push(chore);
}

/** Runs `body`, and then ends all that it started, whatever fails on the way. */
export async function tidily(body: () => unknown) {
  try {
    await body();
  } finally {
    const chore = chores.pop();
    if (chore) await tidily(chore);
  }
}
