import { useEffect, useState } from "preact/hooks";
import type { Reply } from "../messages";
import { send } from "../net/link";
import { request } from "../net/tables";
import { gameRow, gameTitle, openSheet, store } from "../store";
import { LobbyChat } from "./Chat";
import { People } from "./People";
import { Button, Heading, Icon, Pager, Poster, pageSize, terms } from "./parts";
import { TournamentList } from "./Tournaments";

function TableRow({ row }: { row: Reply<"tables">["rows"][number] }) {
  const { match, game, phase, players, free_seats: free, held_for: held = [] } = row;
  const isWaiting = phase === "waiting";
  const open = free - held.length;
  const canJoin = isWaiting && (open > 0 || held.includes(store.name));
  const status = [
    match,
    isWaiting ? open > 0 && `${open} free` : phase,
    held.length > 0 && `held for ${held.join(", ")}`,
    row.watchers > 0 && `${row.watchers} watching`,
  ];
  return (
    <li class="ui-card">
      <Poster game={game} />
      <div class="ui-grow">
        <b>{gameTitle(game)}</b>
        <div>{players.filter(Boolean).join(", ")}</div>
        <div class="ui-quiet">{status.filter(Boolean).join(" · ")}</div>
        <div class="ui-quiet">{terms(row)}</div>
      </div>
      {gameRow(game) && (
        <div class="ui-stack">
          {canJoin && (
            <Button
              look="primary"
              label={`Join ${match}`}
              onClick={() => request({ type: "join", match })}
            >
              Join
            </Button>
          )}
          <Button label={`Watch ${match}`} onClick={() => request({ type: "watch", match })}>
            Watch
          </Button>
        </div>
      )}
    </li>
  );
}

export function Lobby() {
  const [offset, setOffset] = useState(0);
  const { tables, online } = store;
  const tournaments = store.tournaments?.rows.filter(({ phase }) => phase !== "finished") ?? [];
  useEffect(() => {
    if (online) send({ type: "browse", offset, count: pageSize });
  }, [offset, online]);
  return (
    <main class="page ui-stack">
      <header class="ui-row">
        <img src="icon.svg" alt="" width="40" height="40" />
        <Heading>{store.server?.server}</Heading>
        <Button label={`${store.name}: settings`} onClick={() => openSheet({ kind: "you" })}>
          <span class="ui-clip">{store.name}</span>
        </Button>
      </header>
      <h2>Start a game</h2>
      <div class="lobby-games">
        {store.games.map((game) => (
          <div key={game.game} class="ui-stack">
            <button
              class="lobby-game"
              type="button"
              onClick={() => openSheet({ kind: "create", game })}
            >
              <Poster game={game.game} />
              <b>{game.title}</b>
              <span class="ui-quiet">{game.blurb}</span>
            </button>
            <Button
              look="primary"
              label={`Play now: ${game.title}`}
              onClick={() => request({ type: "play_now", game: game.game })}
            >
              Play now
            </Button>
          </div>
        ))}
      </div>
      {tournaments.length > 0 && <TournamentList rows={tournaments} />}
      <div class="columns">
        <section class="ui-stack">
          <h2>
            Here now: {store.people?.total} <span class="ui-quiet">Tap a game to invite</span>
          </h2>
          <People />
        </section>
        <section class="ui-stack">
          <h2>Tables</h2>
          {tables?.total === 0 && <p class="ui-empty">No tables yet. Pick a game to open one.</p>}
          <ul class="ui-list lobby-tables">
            {tables?.rows.map((row) => (
              <TableRow key={row.match} row={row} />
            ))}
          </ul>
          <Pager offset={offset} total={tables?.total ?? 0} go={setOffset} />
          <LobbyChat />
        </section>
      </div>
      <nav class="lobby-more dock">
        <Button onClick={() => openSheet({ kind: "tournaments" })}>
          <Icon name="cup" /> Tournaments
        </Button>
        <Button onClick={() => openSheet({ kind: "leaderboards" })}>
          <Icon name="bars" /> Leaderboards
        </Button>
        <Button onClick={() => openSheet({ kind: "history" })}>
          <Icon name="play" /> Replays
        </Button>
        <Button onClick={() => openSheet({ kind: "load" })}>
          <Icon name="load" /> Load a game
        </Button>
      </nav>
    </main>
  );
}
