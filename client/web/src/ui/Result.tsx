import { useEffect } from "preact/hooks";
import { ordinal } from "../games/parts";
import type { Reply } from "../messages";
import { isAtTournamentTable, showStandings } from "../net/evening";
import { request } from "../net/tables";
import { type Scene, store } from "../store";
import { useAfter, useFocus, useShortcuts } from "./hooks";
import { Button, Change, EndingText, Icon, IconButton, SeatMark } from "./parts";

interface Props {
  table: Reply<"table">;
  result: NonNullable<Reply<"state">["result"]>;
  scene: Scene;
  hide(): void;
}

export function Result({ table, result, scene, hide }: Props) {
  const { ending } = scene.narration;
  const heading = useFocus<HTMLHeadingElement>();
  const rows = table.seats
    .map(({ name }, seat) => {
      const won = result.winners.includes(seat);
      const wins = (table.score?.[seat] ?? 0) + Number(won);
      return { name, seat, won, wins, place: result.places?.[seat] ?? 0 };
    })
    .sort((one, other) => one.place - other.place);
  const isSeated = store.seat !== null;
  const tellsPlaces = ending?.text.includes("\n");
  const rematch = () => request({ type: "rematch" });
  // The buttons appear under a thumb that may still be playing.
  const isFresh = !useAfter(1000);
  const isSeen = useAfter(4000);
  const inTournament = isAtTournamentTable();
  useEffect(() => {
    if (isSeen && inTournament) showStandings("shown");
  }, [isSeen, inTournament]);
  const rated = store.rated?.match === table.match ? store.rated : undefined;
  const isCrowd = rows.length > 4;
  const changes = rated?.changes.filter(({ seat }) => !isCrowd || seat === store.seat);
  useShortcuts(isFresh || table.tournament ? {} : { p: rematch });
  return (
    <section class={`result ui-stack ${isCrowd ? "result-crowd" : ""}`} aria-label="Result">
      <header class="ui-row">
        <h2 ref={heading} tabIndex={-1} class="ui-grow" data-tone={ending?.tone}>
          {ending?.title ?? "Game over"}
        </h2>
        <IconButton icon="close" label="Show the board" onClick={hide} />
      </header>
      <EndingText text={ending?.text} />
      {!tellsPlaces && rows.length > 1 && (
        <ol class="ui-list">
          {rows.map(({ name, seat, won, place }) => (
            <li key={seat} class="ui-row">
              <SeatMark seat={seat}>{place > 0 ? ordinal(place) : undefined}</SeatMark>
              <b class="ui-grow">{name}</b>
              {won && <Icon name="cup" />}
            </li>
          ))}
        </ol>
      )}
      {rated?.new_best && (
        <b class="ui-card tournament">
          <Icon name="cup" /> {rated.new_best}
        </b>
      )}
      {changes?.map(({ seat, before, after, unsure }) => (
        <p key={seat} class="ui-row">
          <span class="ui-grow">
            {seat === store.seat ? "Your" : `${table.seats[seat]?.name}'s`} rating
          </span>{" "}
          <b>
            {after}
            {unsure && "?"}
          </b>{" "}
          <Change by={after - before} />
        </p>
      ))}
      {!!table.games_before && (
        <b>Wins so far: {rows.map(({ name, wins }) => `${name} (${wins})`).join(", ")}</b>
      )}
      <output class="ui-quiet">{table.rematch && "A rematch is waiting."}</output>
      <footer class="ui-actions">
        <Button
          disabled={isFresh}
          onClick={() => (inTournament ? showStandings("shown") : request({ type: "quit" }))}
        >
          {inTournament ? "Standings" : "Lobby"}
        </Button>
        {!table.tournament && (isSeated || table.rematch) && (
          <Button look="primary" disabled={isFresh} onClick={rematch}>
            {isSeated ? (rows.length > 1 ? "Rematch" : "Play again") : "Watch the rematch"}
          </Button>
        )}
      </footer>
    </section>
  );
}
