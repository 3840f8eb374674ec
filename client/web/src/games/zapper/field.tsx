import type { ZapperEvent, ZapperView } from "../../messages";
import type { GameProps } from "../game";
import { timeline } from "../parts";
import { Bug, bolt, grass } from "./art";

export type Props = GameProps<ZapperView, ZapperEvent>;

const boxAt = (x: number, y: number) => ({ left: `${x / 6.4}%`, top: `${y / 4.8}%` });

export function Field({ seq, view, events, narration, busyMs }: Props) {
  const spans = timeline(narration, busyMs);
  const latest = view.marks.at(-1);
  return (
    <div class="bz-field" role="img" aria-label={narration.summary}>
      <svg viewBox="0 0 640 480" aria-hidden="true">
        {grass}
        {view.bugs.map(Bug)}
        <g class="bz-corners">
          <text x="8" y="26">
            0,0
          </text>
          <text x="8" y="469">
            0,479
          </text>
          <text x="632" y="26" text-anchor="end">
            639,0
          </text>
          <text x="632" y="469" text-anchor="end">
            639,479
          </text>
        </g>
      </svg>
      <div key={seq}>
        {events.flatMap((event, i) =>
          event.type === "shot"
            ? event.zapped.map((bug) => (
                <div
                  key={`${bug.x} ${bug.y}`}
                  class="bz-zapped"
                  style={{
                    ...boxAt(bug.x, bug.y),
                    animationDuration: `${(spans[i]?.start ?? 0) + (spans[i]?.duration ?? 0)}ms`,
                  }}
                >
                  <svg viewBox="0 0 64 64" aria-hidden="true">
                    <g class="bz-burnt">
                      <g transform={`translate(${-bug.x} ${-bug.y})`}>
                        <Bug {...bug} />
                      </g>
                    </g>
                    {bolt}
                  </svg>
                </div>
              ))
            : [],
        )}
        {latest && events.some((event) => event.type === "shot") && (
          <div class="bz-ripple" style={boxAt(latest.x - 32, latest.y - 32)} />
        )}
      </div>
      <svg viewBox="0 0 640 480" aria-hidden="true">
        <path class="bz-marks" d={view.marks.map(({ x, y }) => `M${x} ${y}h0`).join("")} />
        {latest && <circle class="bz-latest" cx={latest.x} cy={latest.y} r="9" />}
      </svg>
    </div>
  );
}
