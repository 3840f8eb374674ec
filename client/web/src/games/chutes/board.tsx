import { centre, heading, type Jump, route } from "./geometry";

export function Ladder({ jump }: { jump: Jump }) {
  const [foot, top] = [centre(jump[0]), centre(jump[1])];
  const length = Math.hypot(top[0] - foot[0], top[1] - foot[1]);
  const count = Math.round(length / 2.8);
  const rungs = Array.from(
    { length: count },
    (_, i) => `M${((i + 0.5) * length) / count} -1.6v3.2`,
  );
  const d = `${rungs.join("")}M0 -1.6h${length}M0 1.6h${length}`;
  return (
    <g
      class="chutes-ladder"
      transform={`translate(${route(jump)[0]})rotate(${heading(foot, top)})`}
    >
      <path d={d} stroke="#5d3813" stroke-width="1.05" />
      <path d={d} stroke="#eab765" stroke-width=".55" />
    </g>
  );
}

export function Chute({ jump }: { jump: Jump }) {
  const points = route(jump);
  const d = `M${points.join(" ")}`;
  const end = points.at(-1) ?? centre(jump[1]);
  const hue = 325 + ((jump[0] * 17) % 50);
  const [rim, wall, bed] = [40, 70, 88].map((light) => `hsl(${hue} 72% ${light}%)`);
  return (
    <g class="chutes-chute" stroke={rim}>
      <path d={d} stroke-width="3.3" />
      <path d={d} stroke={wall} stroke-width="2.7" />
      <path d={d} stroke={bed} stroke-width="1.1" />
      <g fill={wall} stroke-width=".35">
        <path
          d="M-1.2 -2.6 2.8 0-1.2 2.6z"
          transform={`translate(${end})rotate(${heading(points.at(-3) ?? end, end)})`}
        />
        <g transform={`translate(${points[0]})`}>
          <circle r="2.6" />
          <circle r="1.5" fill="#70293f" />
        </g>
      </g>
    </g>
  );
}

const tiles = Array.from({ length: 100 }, (_, i) => i + 1);

export function Tile({ tile, jumps }: { tile: number; jumps: Jump[] }) {
  const [x, y] = centre(tile);
  const to = jumps.find(([from]) => from === tile)?.[1];
  const plain = tile === 100 ? "goal" : tile % 2 ? "odd" : "even";
  const fill = `var(--tile-${to ? (to > tile ? "up" : "down") : plain})`;
  return <rect x={x - 4.8} y={y - 4.8} width="9.6" height="9.6" rx="1.3" fill={fill} />;
}

/** All that stays still. */
export function Board({ jumps }: { jumps: Jump[] }) {
  return (
    <svg viewBox="0 0 100 110" aria-hidden="true">
      {tiles.map((tile) => (
        <Tile key={tile} tile={tile} jumps={jumps} />
      ))}
      <path d="m6 3.9.9 1.9 2 .2-1.5 1.4.4 2L6 8.4l-1.8 1 .4-2L3.1 6l2-.2z" fill="var(--warning)" />
      <rect x=".2" y="100.6" width="46" height="9.2" rx="4.6" fill="var(--tile-even)" />
      {jumps.map((jump) => jump[1] < jump[0] && <Chute key={jump[0]} jump={jump} />)}
      {jumps.map((jump) => jump[1] > jump[0] && <Ladder key={jump[0]} jump={jump} />)}
      <g class="chutes-numbers">
        {tiles.map((tile) => (
          <text key={tile} x={centre(tile)[0] - 4.2} y={centre(tile)[1] - 1.3}>
            {tile}
          </text>
        ))}
        <text x="3" y="106.4">
          Tray
        </text>
      </g>
      <text class="chutes-title" x="73" y="106.6">
        Chutes &amp; Ladders
      </text>
    </svg>
  );
}
