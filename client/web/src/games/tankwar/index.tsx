import { useState } from "preact/hooks";
import type { Choice } from "../../messages";
import { Notes, useKeys } from "../parts";
import { Arena, type Props } from "./arena";
import { colourOf, degrees, type Pose, Tank } from "./art";
import { Players } from "./players";
import "./tankwar.css";
import "./crowd.css";

export { Poster } from "./art";

const moves = [
  { action: "left", label: "Left", keys: ["ArrowLeft", "a", "j"], hint: "← A" },
  { action: "forward", label: "Forward", keys: ["ArrowUp", "w", "i"], hint: "↑ W" },
  { action: "right", label: "Right", keys: ["ArrowRight", "d", "l"], hint: "→ D" },
] as const;
type Action = (typeof moves)[number]["action"];

// The tank as it stands on the map, and an arrow that points the way it would go.
function Preview({ tank, to }: { tank: Pose; to?: Pose }) {
  const back = to ? `translate(${(tank.x - to.x) * 9} ${(tank.y - to.y) * 9})` : "";
  return (
    <svg viewBox="-25 -25 50 50" aria-hidden="true">
      <g transform={back}>
        <g transform={`rotate(${degrees[tank.dir]}) scale(.9)`}>
          <Tank />
        </g>
        {to && (
          <path
            d="M16-4h6v-7L34 0 22 11V4h-6z"
            fill="var(--ink)"
            transform={`rotate(${degrees[to.dir]})`}
          />
        )}
      </g>
    </svg>
  );
}

export function TankWar(props: Props) {
  const { view, narration, events, seat, choices, keysEnabled, send } = props;
  const [sent, setSent] = useState<{ turn: number; choice: Choice } | null>(null);
  const chosen = choices.length === 0 && sent?.turn === view.turn ? sent.choice : undefined;
  const isCrowd = view.tanks.length > 2;
  const tank = view.tanks[seat ?? -1];
  const ours = isCrowd && tank?.out ? undefined : tank;
  const downfalls = narration.beats.filter(
    ({ text }, i) => text && events[i]?.type === "destroyed",
  );

  const offered = (action: Action) => choices.find((choice) => choice.action === action);
  const choose = (action: Action) => {
    const choice = offered(action);
    if (!choice) return;
    setSent({ turn: view.turn, choice });
    send({ type: "move", action });
  };
  useKeys(keysEnabled && !!ours, (key, { repeat }) => {
    const move = moves.find(({ keys }) => keys.some((each) => each === key));
    if (move && !repeat) choose(move.action);
    return !!move;
  });

  return (
    <div class={isCrowd ? "tw tw-crowd" : "tw"}>
      <Players {...props} />
      <div class="tw-stage">
        <Arena {...props} signposts={chosen ? [chosen] : choices.filter((each) => each.pose)} />
      </div>
      <div class="tw-notes">
        <Notes notes={narration.notes} />
        {isCrowd && (
          <div class="tw-downfalls">
            <Notes notes={downfalls} />
          </div>
        )}
      </div>
      {ours && (
        <div class="tw-moves" style={colourOf(seat ?? 0)}>
          {moves.map(({ action, label, hint }) => {
            const picked = chosen?.action === action;
            const choice = picked ? chosen : offered(action);
            // Not `disabled`, which would drop a screen reader's focus on every turn.
            return (
              <button
                key={action}
                type="button"
                class={picked ? "tw-move tw-picked" : "tw-move"}
                data-tone={choice?.tone}
                aria-disabled={!offered(action)}
                onClick={() => choose(action)}
              >
                <Preview tank={ours} to={choice?.pose ?? undefined} />
                <b>
                  {picked && "✓ "}
                  {choice?.label ?? label}
                </b>
                <small>{choice?.text}</small>
                <span class="tw-key" aria-hidden="true">
                  {hint}
                </span>
              </button>
            );
          })}
        </div>
      )}
    </div>
  );
}
