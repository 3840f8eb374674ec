// A tournament before, between and after its games.
import { useEffect, useState } from "preact/hooks";
import type { ClientMessage, Reply } from "../messages";
import { leaveTournament, watchGame } from "../net/evening";
import { request } from "../net/tables";
import { gameTitle, openSheet, store } from "../store";
import { LobbyChat } from "./Chat";
import { useAnswer } from "./hooks";
import { botLevels } from "./NewTable";
import { People } from "./People";
import { Button, Dialog, Heading, IconButton, Pager, PastGame, Poster, pageSize } from "./parts";
import { Podium, Standings, Ties } from "./Standings";
import { TableLink } from "./WaitingRoom";

type Props = Reply<"tournament">;
type Order = Omit<Extract<ClientMessage, { type: "organise" }>, "type" | "code">;

// Longer than the break between two games, so that only those with nothing to play are taken away.
const idleMs = 8000;

const organise = (order: Order) =>
  request({ type: "organise", code: store.tournament?.code ?? "", ...order });

const ask = (title: string, text: string, yes: string, does: () => void) =>
  openSheet({ kind: "confirm", title, text, yes, does });

export const askToWithdraw = () =>
  ask("Leave the tournament?", "You give up your part in it.", "Leave", leaveTournament);

function askToRemove(name: string) {
  const remove = () => organise({ action: "remove", name });
  ask(`Remove ${name}?`, "They cannot enter again.", "Remove", remove);
}

function Entrants({ standings, you }: Props) {
  return (
    <ul class="ui-list">
      {standings
        .filter(({ status }) => status !== "left")
        .map(({ name, status }) => (
          <li key={name} class="ui-card">
            <b class="ui-grow">{name}</b>
            {status !== "here" && status}
            {you.organises && name !== store.name && (
              <IconButton icon="close" label={`Remove ${name}`} onClick={() => askToRemove(name)} />
            )}
          </li>
        ))}
    </ul>
  );
}

function Preparations({ rounds }: Props) {
  const setRounds = (rounds: number) => organise({ action: "set_rounds", rounds });
  return (
    <>
      <div class="ui-row">
        <b class="ui-grow">Rounds</b>
        <IconButton
          icon="previous"
          label="Fewer rounds"
          disabled={rounds < 2}
          onClick={() => setRounds(rounds - 1)}
        />
        <b>{rounds}</b>
        <IconButton icon="next" label="More rounds" onClick={() => setRounds(rounds + 1)} />
      </div>
      <b>Add a bot</b>
      <div class="ui-chips">
        {botLevels.map((level) => (
          <Button
            key={level}
            label={`Add a bot: ${level}`}
            onClick={() => organise({ action: "add_bot", level })}
          >
            {level}
          </Button>
        ))}
      </div>
    </>
  );
}

export function Manage() {
  const { tournament } = store;
  if (!tournament) return null;
  const stop = () => organise({ action: "stop" });
  return (
    <Dialog title="Organise">
      <Entrants {...tournament} />
      <Button
        look="danger"
        onClick={() => ask("Stop the tournament?", "The standings become final.", "Stop", stop)}
      >
        Stop the tournament
      </Button>
    </Dialog>
  );
}

/** The lobby's chat and people, for those whom a tournament keeps out of the lobby. */
export function Company() {
  return (
    <>
      <LobbyChat />
      <h2>Here now: {store.people?.total}</h2>
      <People onlyListed />
    </>
  );
}

function PlayedGames({ code }: Props) {
  const [offset, go] = useState(0);
  const page = useAnswer({ type: "tournament_games", code, offset, count: pageSize });
  return (
    <>
      <h2>Games</h2>
      <ul class="ui-list">
        {page?.rows.map((game) => (
          <PastGame key={`${game.round} ${game.players}`} {...game}>
            Round {game.round} · {gameTitle(game.game)}
          </PastGame>
        ))}
      </ul>
      <Pager offset={offset} total={page?.total ?? 0} go={go} />
    </>
  );
}

function useWatchWhenIdle({ live, you }: Props) {
  const isIdle = !store.sheet && store.standings !== "kept" && you.entry?.status !== "playing";
  useEffect(() => {
    if (!isIdle || live.length === 0) return;
    const timer = setTimeout(() => {
      const game = store.tournament?.live.find(({ match }) => match);
      if (game && !document.activeElement?.matches("input")) watchGame(game.match);
    }, idleMs);
    return () => clearTimeout(timer);
  }, [isIdle, live.length > 0]);
}

export function Tournament(tournament: Props) {
  const { code, phase, you, standings, live, paused } = tournament;
  const isOver = phase === "finished";
  const isWaiting = phase === "waiting";
  const organises = you.organises && !isOver;
  const hasEntered = !!you.entry && you.entry.status !== "left";
  const isListed = standings.some(({ name }) => name === you.entry?.name);
  const leave = () => (!isOver && (hasEntered || organises) ? askToWithdraw() : leaveTournament());
  useWatchWhenIdle(tournament);
  return (
    <main class="page contest ui-stack">
      <header class="ui-row">
        <Heading>{tournament.title}</Heading>
        {organises && (
          <IconButton icon="menu" label="Organise" onClick={() => openSheet({ kind: "manage" })} />
        )}
        <Button onClick={leave}>{isOver ? "Lobby" : "Leave"}</Button>
      </header>
      <output class="ui-card tournament">
        <Poster game={tournament.game} />
        <span class="ui-grow">
          <b>{(!isOver && you.text) || tournament.progress}</b>
          <div class="ui-quiet">
            {isOver ? you.text : you.text && `${tournament.progress} · `}
            {!isOver && `about ${tournament.minutes_left} min${isWaiting ? "" : " left"}`}
          </div>
        </span>
      </output>
      <div class="columns">
        <section class="ui-stack">
          {isOver && <Podium rows={standings} />}
          <p class="ui-quiet">{tournament.terms}</p>
          {isWaiting ? (
            <Entrants {...tournament} />
          ) : (
            <Standings
              rows={isListed || !you.entry ? standings : [...standings, you.entry]}
              you={store.name}
            />
          )}
          <Ties rows={standings} />
          {isWaiting && organises && <Preparations {...tournament} />}
        </section>
        <section class="ui-stack">
          {live.map(({ match, game, text }) => (
            <div key={text} class="ui-card">
              <Poster game={game} />
              <b class="ui-grow">{text}</b>
              {match && <Button onClick={() => watchGame(match)}>Watch</Button>}
            </div>
          ))}
          {isOver && <PlayedGames {...tournament} />}
          <TableLink match={code} />
          <Company />
        </section>
      </div>
      <footer class="ui-actions dock">
        {tournament.can_join && !hasEntered && (
          <Button onClick={() => request({ type: "join", match: code })}>Enter</Button>
        )}
        {organises && (
          <Button
            look={isWaiting || paused ? "primary" : undefined}
            onClick={() => organise({ action: isWaiting ? "start" : paused ? "resume" : "pause" })}
          >
            {isWaiting ? "Start" : paused ? "Resume" : "Pause"}
          </Button>
        )}
        {isOver && (
          <Button onClick={() => request({ type: "standings_csv", code })}>Download CSV</Button>
        )}
      </footer>
    </main>
  );
}
