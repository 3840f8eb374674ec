import { useEffect, useState } from "preact/hooks";
import type { Reply } from "../messages";
import { isAtTournamentTable, showStandings } from "../net/evening";
import { act, isOurTurn, isOut } from "../net/play";
import { isHost, request } from "../net/tables";
import { gameRow, gameTitle, openSheet, type Scene, store } from "../store";
import { ChatButton } from "./Chat";
import { useShortcuts } from "./hooks";
import { askToLeave } from "./Menu";
import { Button, Heading, IconButton } from "./parts";
import { Result } from "./Result";
import { Stage } from "./Stage";
import { useTurnAlert } from "./turnAlert";
import { watching } from "./WaitingRoom";

function Countdown({ deadline, most }: { deadline: number; most: number }) {
  const [, tick] = useState(0);
  const ms = Math.max(0, deadline - Date.now());
  useEffect(() => {
    if (ms === 0) return;
    const timer = setTimeout(() => tick(Date.now()), (ms % 1000) + 5);
    return () => clearTimeout(timer);
  });
  const seconds = Math.ceil(Math.min(ms / 1000, most));
  return (
    <span
      class={seconds <= 3 ? "play-clock play-urgent" : "play-clock"}
      role="timer"
      aria-label={`${seconds} seconds left`}
      style={{ "--left": `${(100 * seconds) / most}%` }}
    >
      <b>{seconds}</b>
    </span>
  );
}

function status({ seats }: Reply<"table">, { state }: Scene) {
  if (isOut()) return "You are out";
  if (store.busy && !store.acted) return "One moment…";
  if (state.result) return "Game over";
  if (isOurTurn()) return "Your turn";
  const others = seats.filter((_, seat) => seat !== store.seat && state.waiting.includes(seat));
  const names = others.map(({ name, presence }) => (presence === "away" ? `${name} (away)` : name));
  if (names.length > 2) return `Waiting for ${names.length} players`;
  return names.length > 0 ? `Waiting for ${names.join(" and ")}` : "One moment…";
}

export function Play({ table, scene }: { table: Reply<"table">; scene: Scene }) {
  const { seat, busy, acted, clock } = store;
  const { result, view } = scene.state;
  const [resultHidden, hideResult] = useState(false);
  const isOver = result !== null && !busy;
  const isOurs = isOurTurn();
  const canPause = seat !== null && !result && !isOut() && table.turn_seconds > 0;
  const togglePause = () => canPause && request({ type: clock.paused ? "resume" : "pause" });
  const game = gameRow(table.game);
  const pauser = table.seats[clock.pausedBy ?? -1]?.name;
  const subtitle = [
    clock.paused ? `Clock paused${pauser ? ` by ${pauser}` : ""}` : gameTitle(table.game),
    (seat === null || isOut()) && "you are watching",
    seat !== null && table.watchers > 0 && watching(table),
  ];
  useTurnAlert(isOurs, view.turn);
  useShortcuts({
    Escape: () => openSheet({ kind: "menu" }),
    t: () => openSheet({ kind: "chat" }),
    p: togglePause,
    q: askToLeave,
    e: () => isHost() && !result && openSheet({ kind: "end" }),
    "?": () => game && openSheet({ kind: "rules", game }),
  });
  return (
    <main class="play">
      <header class={isOurs ? "play-bar play-ours" : "play-bar"}>
        {clock.deadline !== null && !result && (
          <Countdown deadline={clock.deadline} most={table.turn_seconds} />
        )}
        <div class={clock.paused ? "play-titles play-paused" : "play-titles"}>
          <Heading>{subtitle.filter(Boolean).join(" · ")}</Heading>
          <output>{status(table, scene)}</output>
        </div>
        {isOver && resultHidden && <Button onClick={() => hideResult(false)}>Result</Button>}
        {canPause && (
          <IconButton
            icon={clock.paused ? "play" : "pause"}
            label={clock.paused ? "Resume" : "Pause"}
            onClick={togglePause}
          />
        )}
        {isOut() && !isAtTournamentTable() && <Button onClick={askToLeave}>Leave</Button>}
        {(seat === null || isOut()) && isAtTournamentTable() && (
          <IconButton icon="cup" label="Standings" onClick={() => showStandings("kept")} />
        )}
        <ChatButton />
        <IconButton icon="menu" label="Menu" onClick={() => openSheet({ kind: "menu" })} />
      </header>
      <Stage
        scene={scene}
        seats={table.seats}
        seat={seat}
        choices={acted ? [] : scene.narration.choices.filter((choice) => choice.seat === seat)}
        busy={busy}
        keysEnabled={!store.sheet && !result}
        send={act}
      />
      {isOver && !resultHidden && (
        <Result table={table} result={result} scene={scene} hide={() => hideResult(true)} />
      )}
    </main>
  );
}
