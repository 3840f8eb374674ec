// Finds out, on connecting, how long ago the newest tournament finished. Only its games say when.
import type { ServerMessage } from "../messages";
import { send } from "../net/link";

const count = 50;

let isNew = false;
let code = "";
let replays: (number | null)[] = [];

/** Answers once the server has, with a tournament's code and the time since its last game. */
export function lookBack(message: ServerMessage) {
  if (message.type === "welcome") isNew = true;
  if (message.type === "tournaments" && isNew) {
    isNew = false;
    code = message.rows.find(({ phase }) => phase === "finished")?.code ?? "";
    if (code) send({ type: "tournament_games", code, count });
  }
  if (message.type === "tournament_games") {
    replays = message.rows.map(({ replay }) => replay);
    send({ type: "history", count });
  }
  const last = message.type === "history" && message.rows.find(({ id }) => replays.includes(id));
  return last && { code, ageMs: Math.max(0, Date.now() - last.finished_at * 1000) };
}
