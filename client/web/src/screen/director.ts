// Chooses what the screen shows. It keeps only the latest of each message, so memory stays flat.
import { isKnown } from "../games";
import type { Reply, ServerMessage } from "../messages";
import { send } from "../net/link";
import { keepList } from "../net/tables";
import { noClock, store, update } from "../store";

const gameMs = 20_000;
const resultMs = 6000;
const refusedMs = 1000;
const askAgainMs = 5000;
/** A podium comes before live games at first, and before tonight's results for longer. */
const ceremonyMs = 30_000;
const podiumMs = 600_000;
/** The list tells when a tournament was opened, and not when it finished. */
const eveningMs = 4 * 3_600_000;
const count = 50;

interface Evening {
  address?: string;
  people?: Reply<"people">;
  tonight?: Reply<"tonight">;
  tournament?: Reply<"tournament">;
  /** The table that we watch, or have asked to. */
  match?: string;
}

export const evening: Evening = {};

let tournaments: Reply<"tournaments">["rows"] = [];
let lastMatch = "";
let stayUntil = 0;
let askAt = 0;
let finishedAt = -Infinity;
/** The latest tournament to have had its podium. */
let honoured = "";

// A television may set its clock at any time of the night.
const now = () => performance.now();

function note(change: Evening) {
  Object.assign(evening, change);
  update({});
}

export const liveMatches = () =>
  (store.tables?.rows ?? [])
    .filter(({ game, phase }) => phase === "playing" && isKnown(game))
    .map(({ match }) => match)
    .sort();

function turnTo(match?: string) {
  lastMatch = match ?? lastMatch;
  stayUntil = match ? now() + gameMs : 0;
  note({ match });
  update({ table: undefined, scene: undefined });
}

function chooseTable(isCeremony: boolean) {
  const isOver = !!store.scene?.state.result;
  if (now() < stayUntil && (isOver || !isCeremony)) return;
  const others = isCeremony ? [] : liveMatches().filter((match) => match !== evening.match);
  const next = others.find((match) => match > lastMatch) ?? others[0];
  if (next) {
    send({ type: "watch", match: next });
    turnTo(next);
  } else if (evening.match && (isOver || isCeremony)) {
    send({ type: "quit" }); // A spectator would keep the table open.
    turnTo();
  }
}

function chooseTournament() {
  const followed = evening.tournament;
  if (followed?.phase === "running") return;
  const inPhase = (wanted: string) => tournaments.find(({ phase }) => phase === wanted);
  const last = inPhase("finished");
  const isMissed = last && last.code !== honoured && Date.now() < last.opened_at * 1000 + eveningMs;
  const next = inPhase("running") ?? inPhase("waiting") ?? (isMissed ? last : undefined);
  if (next && next.code !== followed?.code) send({ type: "watch", match: next.code });
  else if (followed?.phase === "finished" && now() > finishedAt + podiumMs) {
    note({ tournament: undefined });
  }
}

/** Call this often. */
export function direct() {
  if (!store.online) return;
  if (now() >= askAt) {
    askAt = now() + askAgainMs;
    send({ type: "tonight" });
    send({ type: "entrance" });
  }
  const isCeremony = now() < finishedAt + ceremonyMs;
  chooseTable(isCeremony);
  if (!isCeremony) chooseTournament();
}

function begin() {
  send({ type: "games" });
  send({ type: "browse", count });
  send({ type: "people", count });
  send({ type: "tournaments", count });
  // It may have finished while we were away.
  if (evening.tournament) send({ type: "watch", match: evening.tournament.code });
  askAt = 0;
  tournaments = [];
  update({ tables: undefined });
  turnTo();
}

function follow(tournament: Reply<"tournament">) {
  if (tournament.phase === "finished") {
    const isNews = tournament.code !== honoured;
    honoured = tournament.code;
    if (!tournament.standings.some(({ played }) => played)) return note({ tournament: undefined });
    if (isNews) finishedAt = now();
  }
  note({ tournament });
}

function refused({ request }: Reply<"error">) {
  if (request !== "watch") return;
  if (!evening.match || store.table) return note({ tournament: undefined });
  send({ type: "quit" });
  turnTo();
  stayUntil = now() + refusedMs;
}

export function followEvening(message: ServerMessage) {
  switch (message.type) {
    case "welcome":
      return begin();
    case "games":
    case "tables":
      return keepList(message);
    case "joined":
      update({ scene: undefined, clock: noClock });
      return send({ type: "browse", count }); // Coming to a table stops the list.
    case "table":
      if (message.match === evening.match) update({ table: message });
      return;
    case "state":
      if (message.result && message.match === evening.match) {
        stayUntil = now() + message.busy_ms + resultMs;
        askAt = now() + message.busy_ms;
      }
      return;
    case "left":
      if (message.match === evening.match) turnTo();
      return;
    case "entrance":
      return note({ address: message.address });
    case "people":
      return note({ people: message });
    case "tonight":
      return note({ tonight: message });
    case "tournaments":
      tournaments = message.rows;
      return;
    case "tournament":
      return follow(message);
    case "error":
      return refused(message);
  }
}
