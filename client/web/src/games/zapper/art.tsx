// Scattered, since any regular pattern would be a ruler.
function scatter(count: number, seed: number, shape: string) {
  let state = seed;
  const next = (limit: number) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  return Array.from({ length: count }, () => `M${next(640)} ${next(480)}${shape}`).join("");
}

const tuft = "l-4-8m7 8v-12m3 12 4-8";

export const grass = (
  <g fill="none" stroke-linecap="round" stroke-width="2">
    <path d="M0 0h640v480H0z" fill="var(--grass)" />
    <path d={scatter(22, 5, "l50-8")} stroke="#fff" stroke-width="90" opacity=".06" />
    <path d={scatter(110, 77, tuft)} stroke="#1d5c1f" opacity=".35" />
    <path d={scatter(70, 901, tuft)} stroke="#e3ffb0" opacity=".4" />
    <path d={scatter(12, 33, "m-3 0h6m-3-3v6")} stroke="#fff8d6" stroke-width="3.5" />
  </g>
);

const shells = ["#e53935", "#fbc02d", "#8e6bf0", "#fb8c00"];

/** With its shadow it covers the 64 by 64 that a shot can hit. */
export function Bug({ x, y }: { x: number; y: number }) {
  return (
    <g transform={`translate(${x + 32} ${y + 32})`}>
      <rect x="-32" y="-32" width="64" height="64" rx="5" fill="#0c2e10" opacity=".28" />
      <g
        transform={`rotate(${(x % 4) * 90})`}
        stroke="#1c1420"
        stroke-width="2.5"
        stroke-linecap="round"
        fill="#1c1420"
      >
        <path
          fill="none"
          d="M-15-5-26-11-30-20M15-5 26-11 30-20M-30 9-25 5H25L30 9M-15 16-25 21-29 30M15 16 25 21 29 30M-5-23Q-8-30-15-30M5-23Q8-30 15-30"
        />
        <circle cy="-15" r="11" />
        <ellipse cy="8" rx="20" ry="22" fill={shells[y % shells.length]} />
        <path d="M0-13V30" />
        <path d="M-9 0h0M9 0h0M-12 12h0M12 12h0M-6 21h0M6 21h0" stroke-width="6.5" />
        <path d="M-5-20h0M5-20h0" stroke="#fff" stroke-width="7" />
        <path d="M-5-21h0M5-21h0" stroke-width="3" />
        <path d="M-16 2q1-8 8-11" fill="none" stroke="#fff" opacity=".55" />
      </g>
    </g>
  );
}

export const bolt = (
  <path
    d="M40 2 14 36h14l-5 26 28-37H36z"
    fill="#fff45c"
    stroke="#1c1420"
    stroke-width="2"
    stroke-linejoin="round"
  />
);

export function Poster() {
  return (
    <svg viewBox="0 0 200 150" aria-hidden="true" class="bz-poster">
      {grass}
      <Bug x={20} y={68} />
      <Bug x={113} y={21} />
      <g transform="translate(113 21)">{bolt}</g>
      <path d="M60 30h0M130 118h0" stroke="#000" stroke-width="9" stroke-linecap="round" />
    </svg>
  );
}
