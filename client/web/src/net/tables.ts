// Coming to a table, staying at it across reconnections, and leaving it.
import { isKnown } from "../games";
import type { ClientMessage, Reply, ServerMessage } from "../messages";
import { type GameRow, noClock, store, toast, update } from "../store";
import { send } from "./link";
import { isCommand, isHarmless } from "./play";

export type BotLevel = NonNullable<Extract<ClientMessage, { type: "add_bot" }>["level"]>;

const farewells = {
  quit: "",
  removed: "The table's host has removed you.",
  saved: "The game has been saved. Load it to play on.",
  closed: "The table has closed.",
};

/** The table that we asked for is to start at once, with bots in any other seats. */
let quickStart: { bots?: BotLevel } | false = false;
let joining: string | undefined;

/** Whatever goes wrong with a connection is shown already, so a tap only needs an answer. */
export function request(message: ClientMessage) {
  if (store.online) send(message);
  else toast("Not connected. Try again in a moment.");
}

export function createTable(game: GameRow, options: object, start: typeof quickStart) {
  quickStart = start;
  request({ type: "create", game: game.game, options });
}

function joinOrWatch(match: string) {
  joining = match;
  send({ type: "join", match });
}

function followInvitation() {
  const match = sessionStorage.getItem("invitation");
  sessionStorage.removeItem("invitation");
  if (match && match !== store.table?.match) joinOrWatch(match);
}

/** Takes `#k=SECRET&t=CODE` out of the address, where it would be seen and shared. */
export function readLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const secret = fields.get("k");
  const match = fields.get("t");
  if (secret) localStorage.passwordSecret = secret;
  if (match) sessionStorage.invitation = match.toUpperCase();
  history.replaceState(history.state, "", location.pathname);
  if (store.online) followInvitation();
}

function clearTable() {
  sessionStorage.removeItem("place");
  sessionStorage.removeItem("chat");
  const sheet = store.table ? undefined : store.sheet;
  update({
    table: undefined,
    scene: undefined,
    seat: null,
    chat: [],
    unread: 0,
    sheet,
    standings: undefined,
  });
}

function comeBack({ rejoined }: Reply<"welcome">) {
  send({ type: "games" });
  if (rejoined) return;
  const place: Reply<"joined"> | null = JSON.parse(sessionStorage.place ?? "null");
  if (!place || sessionStorage.invitation) {
    clearTable();
    followInvitation();
  } else if (place.seat === null) {
    joining = place.match;
    send({ type: "watch", match: place.match });
  } else {
    joinOrWatch(place.match);
  }
}

function arrive(place: Reply<"joined">) {
  joining = undefined;
  sessionStorage.place = JSON.stringify(place);
  if (place.match !== store.table?.match) {
    update({
      scene: undefined,
      sheet: undefined,
      replay: undefined,
      saved: undefined,
      standings: undefined,
    });
  }
  update({ seat: place.seat, clock: noClock });
}

export function fillWithBots({ seats }: Reply<"table">, level?: BotLevel) {
  for (const { presence } of seats) {
    if (presence === "open") request({ type: "add_bot", level });
  }
}

function seatBots(table: Reply<"table">) {
  if (!quickStart) return;
  fillWithBots(table, quickStart.bots);
  send({ type: "start" });
  quickStart = false;
}

function refused({ code, message, request: refusedType }: Reply<"error">) {
  if (!store.online || (isCommand(refusedType) && isHarmless(code))) return;
  // The server does not count us in a finished tournament that we only looked up.
  if (refusedType === "leave_tournament") return;
  // Leaving a tournament may have taken us from its table already.
  if (refusedType === "quit" && code === "not_at_table") return;
  if (refusedType === "create") quickStart = false;
  if (code === "already_at_table") {
    joining = undefined;
    return toast("Leave this table before you join another.");
  }
  if (joining && refusedType === "join" && code !== "no_match") {
    send({ type: "watch", match: joining });
  } else if (joining && (refusedType === "join" || refusedType === "watch")) {
    joining = undefined;
    clearTable();
  }
  toast(message);
}

function hear(line: Reply<"chat">) {
  const id = (store.chat.at(-1)?.id ?? 0) + 1;
  update({ chat: [...store.chat.slice(-99), { ...line, id }] });
  sessionStorage.chat = JSON.stringify(store.chat); // The server tells a line only once.
  if (store.sheet?.kind === "chat") return;
  update({ unread: store.unread + 1 });
  toast(`${line.from}: ${line.text}`);
}

export function keepList(list: Reply<"games" | "tables">) {
  if (list.type === "tables") return update({ tables: list });
  update({ games: list.rows.filter((row): row is GameRow => isKnown(row.game)) });
}

export function followTables(message: ServerMessage) {
  switch (message.type) {
    case "welcome":
      return comeBack(message);
    case "games":
    case "tables":
      return keepList(message);
    case "joined":
      return arrive(message);
    case "table":
      update({ table: message });
      seatBots(message);
      return followInvitation();
    case "saved":
      return update({ saved: message });
    case "tournament":
      if (joining === message.code) joining = undefined;
      return;
    case "left":
      if (message.match === store.tournament?.code) return;
      clearTable();
      if (message.reason === "saved" && store.saved) return update({ sheet: { kind: "saved" } });
      if (message.reason === "closed" && store.toast) return; // It says who declined.
      if (farewells[message.reason]) toast(farewells[message.reason]);
      return;
    case "chat":
      return hear(message);
    case "notice":
      if (message.code === "declined") return toast(message.message);
      if (message.code === "storage_restored") return update({ notice: "" });
      return update({ notice: message.message });
    case "error":
      return refused(message);
  }
}

export const isHost = () => store.table?.host === store.name;
