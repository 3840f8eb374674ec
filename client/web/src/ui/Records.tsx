import { useState } from "preact/hooks";
import type { GameName } from "../games";
import { gameRow, gameTitle, store, update } from "../store";
import { useAnswer } from "./hooks";
import { PlayerLink } from "./People";
import { Chips, Dialog, GameChips, IconButton, Pager, pageSize, when } from "./parts";
import { Ranking } from "./Standings";

function Board({ game, type }: { game: GameName; type: "leaderboard" | "ratings" }) {
  const [offset, setOffset] = useState(0);
  const board = useAnswer({ type, game, offset, count: pageSize });
  if (board?.game !== game) return <p class="ui-empty">Loading…</p>;
  const { you } = board;
  const rows = [...board.rows];
  if (you && !rows.some((row) => row.name === you.name)) rows.push(you);
  if (rows.length === 0) return <p class="ui-empty">No ranked games yet.</p>;
  const cells = (row: (typeof rows)[number]) => [
    <>
      <PlayerLink name={row.name} game={game} /> {"bot" in row && row.bot && <small>bot</small>}
    </>,
    ...("rating" in row
      ? [row.games, `${row.rating}${row.unsure ? "?" : ""}`]
      : [row.won, row.played, Math.round(row.win_percent)]),
  ];
  const titles = type === "ratings" ? ["Played", "Rating"] : ["Won", "Played", "Win %"];
  return (
    <>
      <Ranking {...{ titles, rows, cells }} you={you?.name} />
      {type === "ratings" && <p class="ui-quiet">A rating with ? is still unsure.</p>}
      <Pager offset={offset} total={board.total} go={setOffset} />
    </>
  );
}

export function Leaderboards() {
  const [game = "tankwar", choose] = useState<GameName>();
  const [byRating, setByRating] = useState(0);
  const type = byRating ? "ratings" : "leaderboard";
  return (
    <Dialog title="Leaderboards">
      <GameChips game={game} choose={choose} />
      <Chips label="By" values={["Wins", "Ratings"]} chosen={byRating} choose={setByRating} />
      <Board key={game + type} game={game} type={type} />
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
                onClick={() =>
                  update({ replay: { id: replay.id, back: store.sheet }, sheet: undefined })
                }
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
