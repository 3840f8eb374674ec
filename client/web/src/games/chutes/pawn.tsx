import { useLayoutEffect, useRef } from "preact/hooks";
import type { ChutesEvent, ChutesView } from "../../messages";
import type { GameProps } from "../game";
import { prefersStillness, seatColour, seatLetter, timeline } from "../parts";
import { centre, type Jump, type Point, route } from "./geometry";

type Game = GameProps<ChutesView, ChutesEvent>;

/** Moves an element that is one tile in size. */
export const placed = ([x, y]: Point) => ({
  transform: `translate(${x * 10 - 50}%,${y * 10 - 50}%)`,
});

function spot(tile: number, seat: number): Point {
  const [x, y] = centre(tile);
  return tile ? [x + 1, y] : [x - 4 + seat * 8, y];
}

function hops([from, to]: Jump, seat: number): Point[] {
  const points = [spot(from, seat)];
  const step = Math.sign(to - from);
  for (let tile = from; tile !== to; tile += step) {
    const [x, y] = spot(tile, seat);
    const next = spot(tile + step, seat);
    points.push([(x + next[0]) / 2, (y + next[1]) / 2 - 3.5], next);
  }
  return points;
}

function slide([from, to]: Jump, jumps: Jump[]): Point[] {
  const undone = jumps.some((jump) => jump[0] === to && jump[1] === from);
  const points = undone ? route([to, from]).reverse() : route([from, to]);
  return points.map(([x, y]) => [x, y - 1.5]);
}

function journey({ events, narration, busyMs, view }: Game, seat: number): Keyframe[] {
  const frames = timeline(narration, busyMs).flatMap(({ start, duration }, i) => {
    const event = events[i];
    if (event?.seat !== seat || !("from" in event)) return [];
    const ends: Jump = [event.from, event.to];
    const points = event.type === "walked" ? hops(ends, seat) : slide(ends, view.jumps);
    return points.map((point, n) => ({
      ...placed(point),
      offset: Math.min(1, (start + (duration * n) / (points.length - 1)) / busyMs),
    }));
  });
  // Rounding must not put an offset before the one that it follows.
  let reached = 0;
  for (const frame of frames) reached = frame.offset = Math.max(reached, frame.offset);
  return frames[0] ? [{ ...frames[0], offset: 0 }, ...frames] : [];
}

export function PawnShape({ seat }: { seat: number }) {
  return (
    <g class="chutes-figure" fill={seatColour(seat)}>
      <ellipse cx="5" cy="9.2" rx="3.6" ry=".9" fill="#0005" stroke="none" />
      <path d="M3.6 6.2a3 3 0 1 1 2.8 0Q8 7.4 8 8.8q-3 1.2-6 0 0-1.4 1.6-2.6z" />
      <text x="5" y="5.1">
        {seatLetter(seat)}
      </text>
    </g>
  );
}

/** Pawns that share a tile shrink and stand apart. */
function huddle({ pawns }: ChutesView, seat: number) {
  const tile = pawns[seat]?.tile;
  const sharing = pawns.flatMap((pawn, i) => (pawn.tile === tile && !pawn.left ? [i] : []));
  if (!tile || sharing.length < 2) return "none";
  const place = sharing.indexOf(seat);
  const y = sharing.length < 3 ? 10 : place < 2 ? -22 : 24;
  return `translate(${place % 2 ? 15 : -33}%,${y}%) scale(.75)`;
}

export function Pawn({ game, seat, tile }: { game: Game; seat: number; tile: number }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const frames = game.busyMs && !prefersStillness() ? journey(game, seat) : [];
    if (!frames.length) return;
    const animation = element.current?.animate(frames, game.busyMs);
    return () => animation?.cancel();
  }, [game.seq]);
  const active = seat === ((game.busy ? game.events[0]?.seat : undefined) ?? game.view.current);
  const transform =
    game.busy && active ? "none" : huddle((game.busy && game.before) || game.view, seat);
  return (
    <div class="chutes-pawn" data-active={active} ref={element} style={placed(spot(tile, seat))}>
      <svg viewBox="0 0 10 10" aria-hidden="true" style={{ transform }}>
        <PawnShape seat={seat} />
      </svg>
    </div>
  );
}
