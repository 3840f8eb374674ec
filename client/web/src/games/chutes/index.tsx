import { useMemo, useRef } from "preact/hooks";
import type { Choice, ChutesEvent, ChutesView } from "../../messages";
import type { GameProps } from "../game";
import { Notes, PlayerChip, seatLetter, useKeys } from "../parts";
import { Board, Chute, Ladder, Tile } from "./board";
import { Dice } from "./dice";
import { centre, type Jump } from "./geometry";
import { Pawn, PawnShape, placed } from "./pawn";
import "./chutes.css";

type Game = GameProps<ChutesView, ChutesEvent>;

function Controls({ view, seat, choices, busy, keysEnabled, send }: Game) {
  const main = useRef<HTMLButtonElement>(null);
  const [roll, move, undo] = ["roll", "move", "undo"].map((verb) =>
    busy ? undefined : choices.find((choice) => choice.verb === verb),
  );
  const next = move ?? roll;
  const play = (choice?: Choice) => {
    if (choice && choice.verb !== "quit") send({ type: choice.verb });
  };
  useKeys(keysEnabled, (key, event) => {
    const keys: Record<string, Choice | undefined> = {
      " ": next,
      Enter: next,
      r: roll,
      m: move,
      u: undo,
    };
    if (!event.repeat) play(keys[key]);
    return key in keys;
  });
  if (seat === null) return null;

  // Unlike `disabled`, `aria-disabled` lets a button keep the focus.
  const button = (choice: Choice | undefined, label: string, key: string, left?: number) => (
    <button
      type="button"
      ref={key === "Space" ? main : null}
      aria-disabled={!choice}
      aria-keyshortcuts={key}
      title={choice?.text}
      onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
      onClick={(event) => {
        play(choice);
        // After a click on Undo, Space must not spend another.
        if (event.detail) main.current?.focus();
      }}
    >
      {label} {left !== undefined && <small>{left} left</small>}
      <kbd>{key}</kbd>
    </button>
  );
  const pawn = view.pawns[seat];
  return (
    <div class="chutes-controls">
      {button(next, next?.label ?? "Roll", "Space")}
      {view.variant === "standard" && (
        <>
          {button(move && roll, "Re-roll", "R", pawn?.rerolls)}
          {button(undo, "Undo", "U", pawn?.undos)}
        </>
      )}
    </div>
  );
}

function Players({ view, before, busy, seats, seat, waiting }: Game) {
  const { pawns, current } = (busy && before) || view;
  return (
    <ul class="player-chips" aria-label="Players">
      {pawns.map(({ tile, rerolls, undos, left }, i) => (
        <PlayerChip
          key={seatLetter(i)}
          seat={i}
          info={seats[i]}
          waiting={busy ? i === current : waiting.includes(i)}
          you={i === seat}
          out={left}
        >
          <b>{tile ? `Tile ${tile}` : "Tray"}</b>
          {view.variant === "standard" && (
            <div>
              Re-rolls {rerolls} · Undos {undos}
            </div>
          )}
        </PlayerChip>
      ))}
    </ul>
  );
}

export function Chutes(game: Game) {
  const { view, narration, busy } = game;
  const board = useMemo(() => <Board jumps={view.jumps} />, [String(view.jumps)]);
  const move = busy ? undefined : narration.choices.find((choice) => choice.verb === "move");
  const usual = busy ? undefined : game.choices[0];
  const latest = narration.beats.filter((beat) => beat.text).slice(-1);
  // The notes advise whoever is to play.
  const isTheirs = game.seat !== null && game.seat !== view.current;
  const notes =
    busy || isTheirs || !narration.notes.length
      ? [...latest, ...(usual?.text ? [usual] : [])]
      : narration.notes;
  return (
    <div class="chutes">
      <div class="chutes-board" role="img" aria-label={`The board. ${narration.summary}`}>
        {board}
        {move?.tile ? <div class="chutes-landing" style={placed(centre(move.tile))} /> : null}
        {view.pawns.map(
          ({ tile, left }, i) =>
            !left && <Pawn key={seatLetter(i)} game={game} seat={i} tile={tile} />,
        )}
      </div>
      <p class="visually-hidden">
        {view.jumps.map(([from, to]) => `${to > from ? "Ladder" : "Chute"} ${from} to ${to}. `)}
      </p>
      <div class="chutes-panel">
        <Players {...game} />
        <div class="chutes-roll">
          <Dice {...game} />
          <Notes notes={notes} />
        </div>
        <p class="visually-hidden" aria-live="polite">
          {usual?.text}
        </p>
        <Controls {...game} />
      </div>
    </div>
  );
}

export function Poster() {
  const ladder: Jump = [2, 21];
  const chute: Jump = [23, 4];
  return (
    <svg class="chutes-poster" viewBox="0 70 40 30" aria-hidden="true">
      {[1, 2, 3, 4, 17, 18, 19, 20, 21, 22, 23, 24].map((tile) => (
        <Tile key={tile} tile={tile} jumps={[ladder, chute]} />
      ))}
      <Ladder jump={ladder} />
      <Chute jump={chute} />
      <g transform="translate(15 80)">
        <PawnShape seat={0} />
      </g>
    </svg>
  );
}
