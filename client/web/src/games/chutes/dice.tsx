import { useLayoutEffect, useRef } from "preact/hooks";
import type { ChutesEvent, ChutesView } from "../../messages";
import type { GameProps } from "../game";
import { prefersStillness } from "../parts";

// For each face, its pips' places on a grid of three by three.
const pips = ["4", "26", "246", "0268", "02468", "023568"];

function Die({ value, twelve }: { value: number | undefined; twelve: boolean }) {
  return (
    <svg viewBox="-10 -10 20 20" aria-hidden="true">
      {twelve ? (
        <path d="M0-9.5 5.6-7.7 9-2.9V2.9L5.6 7.7 0 9.5-5.6 7.7-9 2.9V-2.9L-5.6-7.7zV-7L6.7-2.2 9-2.9 6.7-2.2 4.1 5.7 5.6 7.7 4.1 5.7H-4.1L-5.6 7.7-4.1 5.7-6.7-2.2-9-2.9-6.7-2.2 0-7" />
      ) : (
        <rect x="-9" y="-9" width="18" height="18" rx="4" />
      )}
      {twelve || !value ? (
        <text y="2.9">{value ?? "?"}</text>
      ) : (
        [...(pips[value - 1] ?? "")]
          .map(Number)
          .map((at) => (
            <circle
              key={at}
              cx={(at % 3) * 4.6 - 4.6}
              cy={Math.floor(at / 3) * 4.6 - 4.6}
              r="1.8"
            />
          ))
      )}
    </svg>
  );
}

export function Dice({ seq, view, before, events, busy }: GameProps<ChutesView, ChutesEvent>) {
  const element = useRef<HTMLDivElement>(null);
  const rolled = events.filter((event) => event.type === "rolled").at(-1);
  useLayoutEffect(() => {
    if (!rolled || prefersStillness()) return;
    for (const [i, die] of [...(element.current?.children ?? [])].entries()) {
      const transform = [
        `translate(-40%,-50%) rotate(${i ? 400 : -400}deg) scale(.5)`,
        "translate(0,0) rotate(0deg) scale(1)",
      ];
      die.animate({ transform }, { duration: 420 + i * 90, easing: "cubic-bezier(.2,.7,.4,1.15)" });
    }
  }, [seq]);
  // A roll that has been played stays in sight while its pawn moves.
  const roll = view.dice ?? rolled?.dice ?? (busy ? before?.dice : null);
  const faces = roll ?? Array<undefined>(view.dice_kind === "2d6" ? 2 : 1).fill(undefined);
  return (
    <div
      class="chutes-dice"
      ref={element}
      data-live={Boolean(view.dice) || busy}
      role="img"
      aria-label={roll ? `Dice: ${roll.join(" and ")}` : "Dice: not rolled"}
    >
      {faces.map((value, i) => (
        <Die key={i ? "second" : "first"} value={value} twelve={view.dice_kind === "1d12"} />
      ))}
    </div>
  );
}
