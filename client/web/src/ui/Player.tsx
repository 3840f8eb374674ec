// One player's page.
import { useState } from "preact/hooks";
import { store } from "../store";
import { useAnswer } from "./hooks";
import { Change, Dialog, GameChips, PastGame, when } from "./parts";

function Chart({ values }: { values: number[] }) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, index) => [
    (300 * index) / (values.length - 1),
    65 - (60 * (value - low)) / (high - low || 1),
  ]);
  const caption = `Rating over time: lowest ${low}, highest ${high}`;
  return (
    <div class="ui-quiet">
      <svg class="chart" viewBox="0 0 300 70" role="img" aria-label={caption}>
        <path d={`M0,70 ${points.join(" ")}V70`} opacity=".15" />
        <path d={`M${points.join(" ")}`} fill="none" stroke="currentColor" stroke-width="2.5" />
      </svg>
      {caption}
    </div>
  );
}

export function Player(props: { name: string; game?: string }) {
  const { name } = props;
  const [chosen, choose] = useState(store.games.find(({ game }) => game === props.game)?.game);
  const game = chosen ?? "tankwar";
  const page = useAnswer({ type: "player", name, game });
  const { rating, chart = [], opponents = [], recent = [], bests = [] } = page ?? {};
  return (
    <Dialog title={name}>
      <GameChips game={game} choose={choose} />
      {rating ? (
        <p class="ui-quiet">
          <b class="room-code rating">{rating.rating}</b> Rank {rating.rank} · {rating.games} played
          {rating.unsure && " · still unsure"}
        </p>
      ) : (
        <p class="ui-empty">{page ? "No rating yet." : "Loading…"}</p>
      )}
      {chart.length > 1 && <Chart values={chart} />}
      {bests.length > 0 && <h3>Solo bests</h3>}
      {bests.map(({ bugs, text }) => (
        <p key={bugs}>{text}</p>
      ))}
      {opponents.length > 0 && <h3>Against</h3>}
      {opponents.map(({ name, won, drawn, lost }) => (
        <p key={name} class="ui-row">
          <b class="ui-grow">{name}</b>
          {won} won · {drawn > 0 && `${drawn} drawn · `}
          {lost} lost
        </p>
      ))}
      {recent.length > 0 && <h3>Recent games</h3>}
      <ul class="ui-list">
        {recent.map((past) => (
          <PastGame key={past.result} {...past} back={{ kind: "player", name, game }}>
            {past.change !== null && <Change by={past.change} />} {when(past.finished_at)}
            {past.struck && " · struck out"}
          </PastGame>
        ))}
      </ul>
    </Dialog>
  );
}
