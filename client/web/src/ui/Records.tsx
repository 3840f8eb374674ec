import { useState } from "preact/hooks";
import { gameRow, gameTitle, store, update } from "../store";
import { useAnswer } from "./hooks";
import { Chips, Dialog, IconButton, Pager, pageSize, when } from "./parts";

export function Leaderboards() {
  const [{ chosen, offset }, setPage] = useState({ chosen: 0, offset: 0 });
  const game = store.games[chosen]?.game ?? "tankwar";
  const board = useAnswer({ type: "leaderboard", game, offset, count: pageSize });
  const rows = board?.game === game ? [...board.rows] : [];
  const you = board?.game === game ? board.you : null;
  if (you && !rows.some((row) => row.name === you.name)) rows.push(you);
  return (
    <Dialog title="Leaderboards">
      <Chips
        label="Game"
        values={store.games.map((row) => row.title)}
        chosen={chosen}
        choose={(index) => setPage({ chosen: index, offset: 0 })}
      />
      {rows.length === 0 ? (
        <p class="ui-empty">{board?.game === game ? "No ranked games yet." : "Loading…"}</p>
      ) : (
        <table class="ranking">
          <thead>
            <tr>
              {["Rank", "Name", "Won", "Played", "Win %"].map((title) => (
                <th key={title}>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.name} aria-current={row.name === you?.name}>
                <td>{row.rank}</td>
                <td>{row.name}</td>
                <td>{row.won}</td>
                <td>{row.played}</td>
                <td>{Math.round(row.win_percent)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <Pager
        offset={offset}
        total={board?.total ?? 0}
        go={(to) => setPage({ chosen, offset: to })}
      />
    </Dialog>
  );
}

export function History() {
  const [offset, setOffset] = useState(0);
  const page = useAnswer({ type: "history", offset, count: pageSize });
  return (
    <Dialog title="Replays">
      {page?.total === 0 && <p class="ui-empty">No game has been finished yet.</p>}
      <ul class="ui-list">
        {page?.rows.map((replay) => (
          <li key={replay.id} class="ui-card">
            <div class="ui-grow">
              <b>{gameTitle(replay.game)}</b>
              <div>
                {replay.players
                  .map((name, seat) =>
                    replay.result.winners.includes(seat) ? `${name} (won)` : name,
                  )
                  .join(", ")}
              </div>
              <div class="ui-quiet">{when(replay.finished_at)}</div>
            </div>
            {gameRow(replay.game) && (
              <IconButton
                icon="play"
                label={`Replay ${replay.match}`}
                onClick={() => update({ replay, sheet: undefined })}
              />
            )}
          </li>
        ))}
      </ul>
      {!!page?.damaged && <p class="ui-quiet">Damaged and left out: {page.damaged}.</p>}
      <Pager offset={offset} total={page?.total ?? 0} go={setOffset} />
    </Dialog>
  );
}
