import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { IconButton } from "../ui/buttons";
import { useModal } from "../ui/modal";
import { type Frame, ReplayPlayer } from "../ui/ReplayPlayer";
import { Ranking } from "../ui/Standings";
import { Crosstable } from "./Crosstable";
import { type Competition, hasReplay, readReplay, verdict } from "./data";

interface Props {
  competition: Competition;
}

/** What lies over the standings. It is kept in the browser's history, so that Back closes it. */
interface Place {
  pair?: [entry: number, other: number];
  game?: number;
}

type Go = (place: Place) => void;

const nameOf = ({ standings }: Competition, entry: number) => standings[entry]?.name ?? "";
const back = () => history.back();

export function Page({ competition }: Props) {
  const [place, setPlace] = useState<Place>(history.state ?? {});
  useEffect(() => addEventListener("popstate", () => setPlace(history.state ?? {})), []);
  const go: Go = (further) => {
    history.pushState({ ...history.state, ...further }, "");
    setPlace(history.state);
  };
  const overview = useMemo(() => <Overview {...{ competition, go }} />, []);
  const { pair, game } = place;
  const isWatching = game !== undefined && hasReplay(game);
  return (
    <>
      <div inert={isWatching}>{overview}</div>
      {pair && !isWatching && <PairGames {...{ competition, pair, go }} />}
      {isWatching && <Watch key={game} {...{ competition, game }} />}
    </>
  );
}

function Overview({ competition, go }: Props & { go: Go }) {
  const { title, summary, standings, failures, games } = competition;
  const carried = games.filter((_, game) => hasReplay(game)).length;
  return (
    <main class="competition">
      <h1>{title}</h1>
      <p class="ui-quiet">{summary}</p>
      <Ranking
        titles={["Points", "Rating"]}
        rows={standings}
        cells={(row) => [
          <>
            <bdi>{row.name}</bdi> <small>{row.note}</small>
          </>,
          <b key="points">{+row.points.toFixed(2)}</b>,
          row.uncertainty > 0
            ? `${Math.round(row.rating)}\u00a0±\u00a0${Math.round(row.uncertainty)}`
            : "–",
        ]}
      />
      <h2>Pair by pair</h2>
      <p class="ui-quiet">
        A row's wins, draws and losses against each column. Choose a cell to watch its games.{" "}
        {carried < games.length &&
          `To stay small enough to send, this page has the replays of ${carried.toLocaleString("en")}
          of the ${games.length.toLocaleString("en")} games: first the failures, then one from each
          pair in turn.`}
      </p>
      <Crosstable {...{ competition }} choose={(pair) => go({ pair })} />
      {failures.length > 0 && <h2>What went wrong</h2>}
      {failures.map(({ entry, what, output, game }) => (
        <section key={`${entry} ${what}`} class="failure">
          <header>
            <p class="ui-grow">
              <b>{nameOf(competition, entry)}</b>
              <br />
              {what}
            </p>
            {game !== null && hasReplay(game) && (
              <IconButton icon="play" label={`Watch: ${what}`} onClick={() => go({ game })} />
            )}
          </header>
          {output && <pre>{output}</pre>}
        </section>
      ))}
    </main>
  );
}

function cancel(event: Event) {
  event.preventDefault();
  back();
}

function PairGames({ competition, pair, go }: Props & { pair: [number, number]; go: Go }) {
  const [entry, other] = pair;
  const title = `${nameOf(competition, entry)} against ${nameOf(competition, other)}`;
  const games = competition.games
    .flatMap((game, index) =>
      pair.every((one) => game.players.includes(one)) ? { game, index } : [],
    )
    .sort((a, b) => +hasReplay(b.index) - +hasReplay(a.index));
  return (
    <dialog ref={useModal()} class="sheet" aria-label={title} onCancel={cancel}>
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={back} />
      </header>
      <ul class="pair-games">
        {games.map(({ game, index }) => (
          <li key={index}>
            <b data-verdict={verdict(game, entry, other)}>{verdict(game, entry, other)}</b>
            <span class="ui-grow">{game.label}</span>
            {hasReplay(index) && (
              <IconButton
                icon="play"
                label={`Watch: ${game.label}`}
                onClick={() => go({ game: index })}
              />
            )}
          </li>
        ))}
      </ul>
    </dialog>
  );
}

function Watch({ competition, game }: Props & { game: number }) {
  const [frames, setFrames] = useState(new Map<number, Frame>());
  useEffect(() => void readReplay(game).then(setFrames), []);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  const { label, players } = competition.games[game] ?? {};
  return (
    <div class="watch">
      <ReplayPlayer
        heading={
          <h1 ref={heading} tabIndex={-1}>
            {label}
          </h1>
        }
        players={players?.map((entry) => nameOf(competition, entry))}
        frames={frames}
        last={Math.max(0, frames.size - 1)}
        keysEnabled
        leave={back}
      />
    </div>
  );
}
