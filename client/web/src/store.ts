// All that the page shows. Every change draws the page again.
import type { GameName } from "./games";
import type { Narration, Reply } from "./messages";

export type GameRow = Reply<"games">["rows"][number] & { game: GameName };

/** A position, and how it was come to. */
export interface Scene {
  state: Reply<"state" | "frame">;
  before: Reply<"state">["view"] | null;
  narration: Narration;
  busyMs: number;
}

export interface ChatLine {
  id: number;
  from: string;
  text: string;
  /** Null for a spectator, and left out in the lobby. */
  seat?: number | null;
}

export type Sheet =
  | { kind: "create" | "rules"; game: GameRow }
  | { kind: "remove"; seat: number }
  | { kind: "player"; name: string; game?: string }
  | { kind: "confirm"; title: string; text: string; yes: string; does(): void }
  | { kind: "tournaments" | "organise" | "manage" | "lobby" }
  | { kind: "menu" | "chat" | "quit" | "end" | "save" | "saved" | "load" }
  | { kind: "leaderboards" | "history" | "device" | "you" };

interface Store {
  /** What stands between us and the lobby, if anything. */
  gate: "connecting" | "name" | "password" | "owned" | "replaced" | "dismissed" | null;
  complaint: string;
  online: boolean;
  server?: Reply<"challenge">;
  name: string;
  games: GameRow[];
  tables?: Reply<"tables">;
  table?: Reply<"table">;
  seat: number | null;
  scene?: Scene;
  busy: boolean;
  acted: boolean;
  /** The deadline is by Date.now(), which goes on while a phone sleeps. */
  clock: { paused: boolean; pausedBy: number | null; deadline: number | null };
  chat: ChatLine[];
  unread: number;
  saved?: Reply<"saved">;
  /** `back` is the sheet that it was chosen from. */
  replay?: { id: number; back?: Sheet };
  people?: Reply<"people">;
  lobbyChat: ChatLine[];
  invitations: Reply<"invited">[];
  rated?: Reply<"rated">;
  tournaments?: Reply<"tournaments">;
  tournament?: Reply<"tournament">;
  /** They hide the table. Those that were asked for are `kept`, and give way to no other's game. */
  standings?: "shown" | "kept";
  sheet?: Sheet;
  toast: string;
  /** Trouble at the server that lasts until it says otherwise. */
  notice: string;
  silent: boolean;
}

export const noClock = { paused: false, pausedBy: null, deadline: null };

const current: Store = {
  gate: "connecting",
  complaint: "",
  online: false,
  name: localStorage.getItem("name") ?? "",
  games: [],
  seat: null,
  busy: false,
  acted: false,
  clock: noClock,
  chat: JSON.parse(sessionStorage.chat ?? "[]"),
  unread: 0,
  lobbyChat: [],
  invitations: [],
  toast: "",
  notice: "",
  silent: localStorage.silent === "true",
};

export const store: Readonly<Store> = current;

let redraw = () => {};

export function onUpdate(listener: () => void) {
  redraw = listener;
}

export function update(change: Partial<Store>) {
  Object.assign(current, change);
  redraw();
}

export const openSheet = (sheet: Sheet) => update({ sheet });
export const closeSheet = () => update({ sheet: undefined });
/** What to tell of the server or the link, if anything. */
export const trouble = () => store.notice || (store.online || store.gate ? "" : "Reconnecting…");

export const gameRow = (game?: string) => store.games.find((row) => row.game === game);
export const gameTitle = (game: string) => gameRow(game)?.title ?? `Unknown game (${game})`;

let toastTimer = 0;

export function toast(text: string) {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => update({ toast: "" }), 3000 + 40 * text.length);
  update({ toast: text });
}
