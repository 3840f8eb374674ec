import { useLayoutEffect, useReducer } from "preact/hooks";
import { games } from "../games";
import type { Reply } from "../messages";
import { gameTitle, onUpdate, type Scene, store, trouble } from "../store";
import { Gate } from "../ui/Gate";
import { EndingText, Poster } from "../ui/parts";
import { Stage } from "../ui/Stage";
import { Podium, Ranking, Standings, Ties } from "../ui/Standings";
import { evening, liveMatches } from "./director";
import { Entrance } from "./Entrance";
import { People } from "./People";
import "./screen.css";

/** As many as fit. */
const most = { rows: 8, rowsBeside: 5, rowsUnderPodium: 3, results: 6, entrants: 12 };

function Title({ text, detail }: { text: string; detail?: string | false }) {
  return (
    <header>
      <h2>{text}</h2>
      <p>{detail}</p>
    </header>
  );
}

function LiveGame({ table, scene }: { table: Reply<"table">; scene: Scene }) {
  const { ending } = scene.narration;
  const live = liveMatches();
  const place = live.indexOf(table.match) + 1;
  const isOneOfMany = place > 0 && live.length > 1;
  return (
    <>
      <Title
        text={`${gameTitle(table.game)}${store.clock.paused ? " · paused" : ""}`}
        detail={`Table ${table.match}${isOneOfMany ? ` · live game ${place} of ${live.length}` : ""}`}
      />
      <Stage
        scene={scene}
        seats={table.seats}
        seat={null}
        choices={[]}
        busy={store.busy}
        keysEnabled={false}
        send={() => {}}
      />
      {ending && !store.busy && (
        <section class="screen-result" aria-label="Result">
          <h2>{ending.title}</h2>
          <EndingText text={ending.text} />
        </section>
      )}
    </>
  );
}

function Entries({ code, terms, minutes_left, standings, entrants }: Reply<"tournament">) {
  const shown = standings.filter(({ status }) => status !== "left").slice(-most.entrants);
  return (
    <>
      <h3>To enter, scan the code and tap Enter</h3>
      <p>
        {terms}. About {minutes_left} min. Tournament {code}.
      </p>
      <ul class="screen-entrants" aria-label="Entrants">
        {shown.map(({ name }) => (
          <li key={name}>{name}</li>
        ))}
        {entrants > most.entrants && <li>and {entrants - shown.length} more</li>}
      </ul>
    </>
  );
}

function Tournament(tournament: Reply<"tournament">) {
  const { title, phase, progress, standings } = tournament;
  const isOver = phase === "finished";
  const rows = isOver
    ? standings.slice(3, 3 + most.rowsUnderPodium)
    : standings.slice(0, most.rows);
  return (
    <>
      <Title text={title} detail={progress} />
      <div class="screen-board">
        {isOver && <Podium rows={standings} />}
        {phase === "waiting" ? (
          <Entries {...tournament} />
        ) : (
          rows.length > 0 && <Standings rows={rows} />
        )}
        {isOver && <Ties rows={standings} most={1} />}
      </div>
    </>
  );
}

function Winners({ rows }: Pick<Reply<"tonight">, "rows">) {
  const cells = ({ name, played, won }: (typeof rows)[number]) => [name, played, won];
  return <Ranking titles={["Played", "Won"]} rows={rows} cells={cells} />;
}

function Tonight({ games, rows, latest }: Reply<"tonight">) {
  return (
    <>
      <Title text="Tonight" detail={`${games} ${games === 1 ? "game" : "games"} played`} />
      <div class="screen-board screen-tonight">
        {rows.length > 0 && <Winners rows={rows.slice(0, most.rows)} />}
        <ul aria-label="Latest results">
          {latest.slice(0, most.results).map((text, age) => (
            <li key={age}>{text}</li>
          ))}
        </ul>
      </div>
    </>
  );
}

function Feature() {
  const { table, scene } = store;
  const { match, tournament, tonight } = evening;
  if (match) {
    const isDrawable = table && scene?.state.match === match;
    return isDrawable ? <LiveGame key={match} table={table} scene={scene} /> : null;
  }
  if (tournament) return <Tournament {...tournament} />;
  if (tonight?.games) return <Tonight {...tonight} />;
  return (
    <div class="screen-welcome">
      <div class="gate-fan">
        {Object.keys(games).map((game) => (
          <Poster key={game} game={game} />
        ))}
      </div>
      <h2>Who plays first?</h2>
    </div>
  );
}

/** The leaders, for while something else has the middle of the screen. */
function Leaders() {
  const { match, tournament, tonight } = evening;
  if (match && tournament) {
    return (
      <section class="screen-leaders">
        <Title text={tournament.title} detail={tournament.progress} />
        <Standings rows={tournament.standings.slice(0, most.rowsBeside)} />
      </section>
    );
  }
  if (!(match || tournament) || !tonight?.rows.length) return null;
  return (
    <section class="screen-leaders">
      <Title text="Tonight" />
      <Winners rows={tonight.rows.slice(0, most.rowsBeside)} />
    </section>
  );
}

export function BigScreen() {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => onUpdate(redraw), []);
  const { gate, server } = store;
  const { address, people } = evening;

  const secret = server?.password ? localStorage.passwordSecret : undefined;
  return (
    <>
      {gate ? (
        <Gate key={gate} />
      ) : (
        <main class="screen">
          <div class="screen-feature">
            <Feature />
          </div>
          <aside>
            <h1>{server?.server}</h1>
            {address !== undefined && <Entrance address={address} secret={secret} />}
            <Leaders />
          </aside>
          {people && <People {...people} />}
        </main>
      )}
      <output class="trouble screen-trouble">{trouble() && <span>{trouble()}</span>}</output>
    </>
  );
}
