// Everybody's life, and in a crowd what became of them.
import { useRef } from "preact/hooks";
import { ordinal, PlayerChip, seatLetter } from "../parts";
import type { Props } from "./arena";
import { colourOf } from "./art";

export function Players({ view: { tanks }, seats, seat, waiting, places }: Props) {
  const fullLife = useRef(1);
  fullLife.current = Math.max(fullLife.current, ...tanks.map((tank) => tank.life));
  const isCrowd = tanks.length > 2;
  return (
    <ul class="player-chips tw-players">
      {tanks.map(({ life, out, by }, i) => {
        const isOut = isCrowd && !!out;
        const place = isCrowd && places?.[i];
        return (
          <PlayerChip
            key={seatLetter(i)}
            seat={i}
            info={seats[i]}
            you={i === seat}
            out={isOut}
            waiting={waiting.includes(i)}
          >
            <span class="tw-life" style={isOut ? undefined : colourOf(i)}>
              {place && <span>{ordinal(place)}</span>}
              {isOut ? (
                <span>
                  {typeof by === "number"
                    ? `✕ ${place ? "" : "by "}${seatLetter(by)}`
                    : !place && "✕ out"}
                </span>
              ) : (
                <>
                  <span aria-hidden="true">♥</span>
                  <span class="visually-hidden">Life</span> {Math.max(0, life)}
                  <span class="tw-meter">
                    <span
                      style={{ transform: `scaleX(${Math.max(0, life) / fullLife.current})` }}
                    />
                  </span>
                </>
              )}
            </span>
          </PlayerChip>
        );
      })}
    </ul>
  );
}
