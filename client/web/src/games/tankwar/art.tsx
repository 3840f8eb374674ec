// Everything here faces right, in a cell that runs from -10 to 10.
import type { TankWarView } from "../../messages";
import { seatColour } from "../parts";

export type Cell = { x: number; y: number };
export type Pose = Pick<TankWarView["tanks"][number], "x" | "y" | "dir">;

export const degrees = { right: 0, down: 90, left: 180, up: 270 };

export const colourOf = (seat: number) => ({ color: seatColour(seat) });

export function Tank() {
  return (
    <g stroke="#14111f" stroke-linejoin="round">
      <path d="M-11-10h20v5h-20zM-11 5h20v5h-20z" fill="#3b3850" />
      <path d="M-10-8h19M-10 8h19" stroke="#a9a5bd" stroke-width="3" stroke-dasharray="1 2" />
      <path d="M-10-6.5H6l4 3v7l-4 3h-16z" fill="currentColor" />
      <path d="M2-1.5h11v-1h3v5h-3v-1H2z" fill="#e9e6f2" />
      <circle cx="-1" r="5.5" fill="currentColor" />
    </g>
  );
}

export function Bullet() {
  return (
    <g fill="currentColor">
      <path d="M0-4-20 0 0 4z" opacity=".4" />
      <path d="M-4-4h5q5 0 8 4-3 4-8 4h-5z" stroke="var(--ink)" />
      <circle cx="2" r="1.8" fill="#ffe27a" />
    </g>
  );
}

export function Blast() {
  const star = "M0-20 5-9 16-14 11-3 21 3 9 7 12 18 1 11-7 20-8 8-20 7-11-2-17-13-5-9z";
  return (
    <g>
      <path d={star} fill="#f4511e" stroke="#7a1d05" />
      <path d={star} fill="#ffd54a" transform="rotate(25) scale(.62)" />
      <circle r="4" fill="#fff" />
    </g>
  );
}

export function Poster() {
  return (
    <svg viewBox="0 0 120 90" aria-hidden="true">
      <path d="M0 0h120v90H0z" fill="#e3cd98" />
      <path d="M0 45h120M60 0v90" stroke="#d3b97c" stroke-width="120" stroke-dasharray="1 14" />
      <g style={{ color: "#2f7fe0" }} transform="translate(27 62) rotate(-25) scale(1.5)">
        <Tank />
        <g transform="translate(32) scale(.7)">
          <Bullet />
        </g>
      </g>
      <g style={{ color: "#e8682a" }} transform="translate(96 26) rotate(110) scale(1.4)">
        <Tank />
      </g>
      <g transform="translate(84 34) scale(.6)">
        <Blast />
      </g>
    </svg>
  );
}
