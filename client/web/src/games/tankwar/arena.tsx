import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Choice, TankWarEvent, TankWarView } from "../../messages";
import type { GameProps } from "../game";
import { seatLetter, timeline } from "../parts";
import { Blast, Bullet, type Cell, colourOf, degrees, type Pose, Tank } from "./art";

export type Props = GameProps<TankWarView, TankWarEvent>;
type Span = { start: number; duration: number };

// The board shows one cell more than the map on every side.
const side = 20;
// After these the halo is enough, and the word would hide bullets.
const namedTurns = 4;
const onBoard = (n: number) => Math.max(-1, Math.min(side, n));
const atEdge = ({ x, y }: Cell) => ({ x: onBoard(x), y: onBoard(y) });
// Not in percent of a piece, whose size WebKit rounds to whole pixels.
const offset = (n: number) => `${((n + 1) * 100) / (side + 2)}cqmin`;
const place = ({ x, y }: Cell, turn = 0) =>
  `translate(${offset(x)},${offset(y)}) rotate(${turn}deg)`;
const square = (min: number, max: number) =>
  min > max ? "" : `M${min} ${min}H${max + 1}V${max + 1}H${min}z`;
const timed = (span?: Span) => ({
  animationDelay: `${span?.start ?? 0}ms`,
  animationDuration: `${span?.duration ?? 0}ms`,
});

// An element of its own, so that the compositor moves it with no painting.
function Piece(props: {
  kind: string;
  seat?: number;
  at: string;
  from?: string;
  span?: Span;
  children: ComponentChildren;
}) {
  const { kind, seat = 0, at, from = at, span, children } = props;
  return (
    <div
      class={`tw-piece ${kind}`}
      style={{ ...colourOf(seat), ...timed(span), "--at": at, "--from": from }}
    >
      <svg viewBox="-10 -10 20 20" aria-hidden="true">
        {children}
      </svg>
    </div>
  );
}

// Bullets have no names, so each is taken to come from the nearest source behind it.
function sourceOf(bullet: Pose, sources: Pose[]): Cell {
  const angle = (degrees[bullet.dir] * Math.PI) / 180;
  const behind = (from: Pose) =>
    Math.round((bullet.x - from.x) * Math.cos(angle) + (bullet.y - from.y) * Math.sin(angle));
  const inLine = (from: Pose) =>
    from.dir === bullet.dir &&
    behind(from) === Math.abs(bullet.x - from.x) + Math.abs(bullet.y - from.y);
  return sources.filter(inLine).sort((a, b) => behind(a) - behind(b))[0] ?? bullet;
}

function playTurn({ view, before, events, narration, busyMs, seat: ours }: Props) {
  const spans = timeline(narration, busyMs);
  const last = before?.turn === view.turn - 1 ? before : view;
  const lastMove = spans[events.map((event) => event.type).lastIndexOf("moved")];
  // All tanks drive, and all bullets fly, at once.
  const drive = { start: 0, duration: lastMove ? lastMove.start + lastMove.duration : 0 };
  const aftermath = { start: drive.duration, duration: busyMs && 900 };

  const flight = (bullet: Pose, owner: number, kind: string) => {
    const sources: Pose[] = last.bullets.filter((each) => each.owner === owner);
    const gun = view.tanks[owner];
    if (gun && events.some((e) => e.type === "fired" && e.seat === owner)) sources.push(gun);
    const turn = degrees[bullet.dir];
    const from = place(sourceOf(bullet, sources), turn);
    return (
      <Piece kind={kind} seat={owner} at={place(bullet, turn)} from={from} span={drive}>
        <Bullet />
      </Piece>
    );
  };

  const isCrowd = view.tanks.length > 2;
  const tanks = view.tanks.map((tank, seat) => {
    if (tank.out && tank.out < view.turn) return null;
    const was = last.tanks[seat] ?? tank;
    const turn = degrees[tank.dir];
    const swing = ((degrees[was.dir] - turn + 540) % 360) - 180;
    const [at, from] = [atEdge(tank), atEdge(was)];
    const far = at.x !== tank.x || at.y !== tank.y;
    const label = { seat, at: place(at), from: place(from), span: drive };
    // Those that drive on lie over the wrecks, and ours over all.
    const go = `tw-go ${tank.out ? "" : seat === ours ? "tw-ours" : "tw-alive"}`;
    return (
      <>
        {seat === ours && (
          <Piece kind="tw-go" {...label}>
            <circle class="tw-halo" r="36" />
          </Piece>
        )}
        <Piece
          kind={`${go} tw-tank ${far ? "tw-far" : ""}`}
          {...label}
          at={place(at, turn)}
          from={place(from, turn + swing)}
        >
          <Tank />
        </Piece>
        <Piece kind={go} {...label}>
          {isCrowd && <circle class="tw-disc" r="9.5" />}
          <text class="tw-letter">{seatLetter(seat)}</text>
          {seat === ours && view.turn < namedTurns && (
            <text class="tw-tag" y={at.y < side / 2 ? 46 : -46} x={(side / 2 - at.x) * 1.5}>
              YOU
            </text>
          )}
        </Piece>
        {(tank.life <= 0 || (isCrowd && tank.out)) && (
          <Piece kind="tw-wreck" at={place(at)} span={{ ...aftermath, duration: busyMs && 200 }}>
            <Blast />
          </Piece>
        )}
        {tank.life < was.life && (
          <Piece kind="tw-loss" at={place(at)} span={aftermath}>
            <text class="tw-tag" y={at.y < 1 ? 22 : -18}>
              −{was.life - tank.life}
            </text>
          </Piece>
        )}
      </>
    );
  });

  const effects = events.map((event, i) => {
    if (event.type === "shrank") {
      return (
        <svg class="tw-flash" viewBox="-1 -1 22 22" style={timed(spans[i])} aria-hidden="true">
          <path d={square(event.min - 1, event.max + 1) + square(event.min, event.max)} />
        </svg>
      );
    }
    if (event.type !== "hit" && event.type !== "crashed") return null;
    return (
      <>
        {event.type === "hit" && flight(event, event.by, "tw-spent")}
        <Piece
          kind={event.type === "hit" || isCrowd ? "tw-blast" : "tw-wreck"}
          at={place(atEdge(event))}
          span={spans[i]}
        >
          <Blast />
        </Piece>
      </>
    );
  });

  return (
    <div key={view.turn}>
      {tanks}
      {view.bullets.map((bullet) => flight(bullet, bullet.owner, "tw-go"))}
      {effects}
    </div>
  );
}

function Signpost({ choice: { pose, label, seat } }: { choice: Choice }) {
  if (!pose) return null;
  return (
    <g transform={`translate(${pose.x + 0.5} ${pose.y + 0.5}) scale(.05)`} style={colourOf(seat)}>
      <path class="tw-sign" d="M-7-8H6l7 8-7 8H-7z" transform={`rotate(${degrees[pose.dir]})`} />
      <text class="tw-sign-letter">{label[0]}</text>
    </g>
  );
}

export function Arena(props: Props & { signposts: Choice[] }) {
  const { view, narration, seat, signposts } = props;
  const { min, max } = view.bounds;
  // A move that is chosen early brings the same view again, which must not cut the turn short.
  const turn = useMemo(() => playTurn(props), [JSON.stringify(view), seat]);
  return (
    <div class="tw-arena" role="img" aria-label={narration.summary}>
      <svg viewBox="-1 -1 22 22" aria-hidden="true">
        <pattern id="tw-sand" width="2" height="2" patternUnits="userSpaceOnUse">
          <path d="M0 0h2v2H0z" fill="var(--sand)" />
          <path d="M0 0h1v2h1V1H0z" fill="var(--dune)" />
        </pattern>
        <pattern id="tw-stripes" width="1" height="1" patternUnits="userSpaceOnUse">
          <path d="M0 0h.5L0 .5zM1 0v.5L.5 1H0z" />
        </pattern>
        <path d={square(-1, side)} fill="url(#tw-stripes)" opacity=".09" />
        <path class="tw-map" d={square(min, max)} fill="url(#tw-sand)" />
        {narration.closing && (
          <g fill-rule="evenodd">
            {["#ffb300", "url(#tw-stripes)"].map((fill, i) => (
              <path
                key={fill}
                d={square(min, max) + square(min + 1, max - 1)}
                fill={fill}
                opacity={i ? 0.25 : 0.55}
              />
            ))}
          </g>
        )}
      </svg>
      <svg key={`guides ${view.turn}`} class="tw-guides" viewBox="-1 -1 22 22" aria-hidden="true">
        {signposts.map((choice) => (
          <Signpost key={choice.action} choice={choice} />
        ))}
        <path
          class="tw-paths"
          d={narration.bullet_paths.map(({ x, y }) => `M${x + 0.5} ${y + 0.5}h0`).join("")}
        />
      </svg>
      {turn}
    </div>
  );
}
