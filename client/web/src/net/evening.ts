// The people around us, and the tournament that we are in or follow.
import type { Reply, ServerMessage } from "../messages";
import { store, toast, update } from "../store";
import { send } from "./link";
import { request } from "./tables";

// Between a welcome and the word that our tournament is still there.
let isUnconfirmed = false;
let entersOwn = false;

export function createTournament(terms: { game: string }, enters: boolean) {
  entersOwn = enters;
  request({ type: "create_tournament", ...terms });
}

function forgetTournament() {
  sessionStorage.removeItem("tournament");
  update({ tournament: undefined, standings: undefined, sheet: undefined });
}

export function leaveTournament() {
  request({ type: "leave_tournament" });
  if (!store.online) return;
  if (store.table) send({ type: "quit" });
  forgetTournament();
}

/** We stay at a table behind the standings: a `quit` could cross with our next seat and lose it. */
export const showStandings = (standings: typeof store.standings) => update({ standings });

export function watchGame(match: string) {
  if (match === store.table?.match) showStandings(undefined);
  else request({ type: "watch", match });
}

export const isAtTournamentTable = () =>
  !!store.tournament && store.table?.tournament === store.tournament.code;

function follow(tournament: Reply<"tournament">) {
  const { code, phase } = tournament;
  const known = store.tournament;
  if (known?.code !== code) {
    // Closing an old one would withdraw us from the one that we are in.
    if (known && known.phase !== "finished" && phase === "finished") return;
    update({ sheet: undefined });
  }
  if (entersOwn) send({ type: "join", match: code });
  entersOwn = isUnconfirmed = false;
  sessionStorage.tournament = code;
  update({ tournament });
}

function hearLobby({ lines, earlier }: Reply<"lobby_chat">) {
  const kept = earlier ? [] : store.lobbyChat.slice(-99);
  const last = kept.at(-1)?.id ?? 0;
  const added = lines.map((line, index) => ({ ...line, id: last + index + 1 }));
  update({ lobbyChat: [...kept, ...added] });
  const line = lines[0];
  if (!earlier && line && line.from !== store.name) toast(`${line.from}: ${line.text}`);
}

export function followEvening(message: ServerMessage) {
  switch (message.type) {
    case "welcome": {
      const match = sessionStorage.getItem("tournament");
      isUnconfirmed = !!match;
      if (match) send({ type: "watch", match });
      return update({ invitations: [] });
    }
    case "people":
    case "tournaments":
    case "rated":
      return update({ [message.type]: message });
    case "lobby_chat":
      return hearLobby(message);
    case "invited": {
      const others = store.invitations.filter(({ match }) => match !== message.match);
      return update({ invitations: message.open ? [...others, message] : others });
    }
    case "tournament":
      return follow(message);
    case "left":
      if (message.match !== store.tournament?.code) return;
      if (message.reason === "removed") toast("The organiser has removed you.");
      if (message.reason === "closed") toast("The tournament was called off.");
      return forgetTournament();
    case "standings_csv": {
      const link = document.createElement("a");
      link.href = csvAddress(message.csv);
      link.download = `standings-${message.code}.csv`;
      return link.click();
    }
    case "error":
      if (message.request === "create_tournament") entersOwn = false;
      if (message.request === "watch" && isUnconfirmed) forgetTournament();
  }
}

export const csvAddress = (csv: string) => `data:text/csv;charset=utf-8,${encodeURIComponent(csv)}`;
