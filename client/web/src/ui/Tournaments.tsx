// Finding a tournament, and opening one.
import { useEffect, useState } from "preact/hooks";
import type { Reply } from "../messages";
import { createTournament } from "../net/evening";
import { send } from "../net/link";
import { request } from "../net/tables";
import { openSheet, store } from "../store";
import { PlayerChips, useOptions } from "./NewTable";
import { Button, Chips, Dialog, Pager, Poster, pageSize, when } from "./parts";

export function TournamentList({ rows }: { rows: Reply<"tournaments">["rows"] }) {
  return (
    <ul class="ui-list lobby-tables">
      {rows.map(({ code: match, game, title, progress, entrants, can_join, phase, opened_at }) => (
        <li key={match} class="ui-card tournament">
          <Poster game={game} />
          <div class="ui-grow">
            <b>{title}</b>
            <div>{progress}</div>
            <div class="ui-quiet">
              {entrants} entered · {phase === "finished" ? when(opened_at) : match}
            </div>
          </div>
          <div class="ui-stack">
            {can_join && (
              <Button look="primary" onClick={() => request({ type: "join", match })}>
                Enter
              </Button>
            )}
            <Button onClick={() => request({ type: "watch", match })}>
              {phase === "finished" ? "Results" : "Follow"}
            </Button>
          </div>
        </li>
      ))}
    </ul>
  );
}

export function Tournaments() {
  const { rows = [], offset = 0, total = 0 } = store.tournaments ?? {};
  const go = (offset: number) => send({ type: "tournaments", offset, count: pageSize });
  useEffect(() => () => go(0), []); // The lobby shows the first page.
  return (
    <Dialog title="Tournaments">
      <Button look="primary" onClick={() => openSheet({ kind: "organise" })}>
        New tournament
      </Button>
      {total === 0 && <p class="ui-empty">None yet. Who will be the first champion?</p>}
      <TournamentList rows={rows} />
      <Pager {...{ offset, total, go }} />
    </Dialog>
  );
}

export function NewTournament() {
  const [chosen, choose] = useState(0);
  const [isSwiss, setSwiss] = useState(0);
  const [enters, setEnters] = useState(1);
  const game = store.games[chosen];
  // A mixed tournament offers what all the games have in common.
  const shared = store.games[0]?.options.filter(({ label }) =>
    store.games.every(({ options }) => options.some((option) => option.label === label)),
  );
  const [options, selects] = useOptions(game?.options ?? shared ?? []);
  const [wanted, setPlayers] = useState(2);
  const max = isSwiss
    ? Math.min(...(game ? [game] : store.games).map((row) => row.players.max))
    : 2;
  const players = Math.min(wanted, max);
  const terms = {
    game: game?.game ?? "mixed",
    format: isSwiss ? "swiss" : "league",
    options: { players, ...options },
  };
  return (
    <Dialog title="New tournament">
      <Chips
        label="Game"
        values={[...store.games.map(({ title }) => title), "All in turn"]}
        {...{ chosen, choose }}
      />
      <Chips label="Format" values={["League", "Swiss"]} chosen={isSwiss} choose={setSwiss} />
      <p class="ui-quiet">
        {isSwiss ? "A few rounds, against those with like points." : "Everybody meets everybody."}
      </p>
      <PlayerChips label="Players at a table" min={2} {...{ max, players }} choose={setPlayers} />
      <Chips
        label="You"
        values={["Only organise", "Play too"]}
        chosen={enters}
        choose={setEnters}
      />
      {selects}
      <footer class="ui-actions">
        <Button look="primary" onClick={() => createTournament(terms, enters > 0)}>
          Open the tournament
        </Button>
      </footer>
    </Dialog>
  );
}
