import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Notes, PlayerChip, seatLetter, useKeys } from "../parts";
import { type Aim, erased, noAim, pointOf, typed } from "./aim";
import { Field, type Props } from "./field";
import "./zapper.css";

export { Poster } from "./art";

type Caption = Props["narration"]["notes"][number];

const howToShoot: Caption = {
  text: "Shots are typed: x, Next, then y.",
  tone: "warning",
};

function Pad({ view, seat, choices, keysEnabled, send }: Props) {
  // Keys can come faster than the page is drawn, so each works on the latest aim.
  const latest = useRef(noAim);
  const [{ aim, complaint }, show] = useState({ aim: noAim, complaint: "" });
  const setAim = (aim: Aim, complaint = "") => {
    latest.current = aim;
    show({ aim, complaint });
  };

  // The aim stays until the shot has left its mark, so a refusal loses nothing.
  const fired = view.marks.filter((mark) => mark.seat === seat).length;
  useLayoutEffect(() => {
    if (latest.current.selected === "both") setAim(noAim);
  }, [fired]);
  const mayShoot = choices.length > 0;
  useLayoutEffect(() => {
    if (mayShoot) setAim(latest.current);
  }, [mayShoot]);

  const shoot = () => {
    const point = pointOf(latest.current);
    if (!point) return setAim(latest.current, "Type x, then y, such as 245 175.");
    if (!mayShoot) return setAim(latest.current, "Not fired yet. Your aim is kept.");
    setAim({ ...latest.current, selected: "both" });
    send({ type: "move", ...point });
  };
  const next = () => setAim(typed(latest.current, " "));
  const needsY = aim.axis === "x" && aim.x !== "" && aim.y === "" && !aim.selected;
  const erase = () => setAim(erased(latest.current));
  const tap = (digit: string) => {
    const next = typed(latest.current, digit);
    setAim(next.axis === "x" && next.x.length === 3 ? typed(next, " ") : next);
  };
  useKeys(keysEnabled, (key) => {
    if (key === "Enter") shoot();
    else if (key === "Backspace") erase();
    else if (/^[\d ,-]$/.test(key)) setAim(typed(latest.current, key));
    else return false;
    return true;
  });

  // A click leaves the focus alone, so that Enter still shoots.
  const button = (onClick: () => void) => ({
    onClick,
    onMouseDown: (event: Event) => event.preventDefault(),
  });
  return (
    <div class="bz-pad">
      <p class="bz-complaint" role="alert">
        {complaint}
      </p>
      {(["x", "y"] as const).map((axis) => (
        <button
          key={axis}
          type="button"
          class="bz-axis"
          aria-pressed={axis === (aim.selected === "both" ? "x" : aim.axis)}
          {...button(() => setAim({ ...latest.current, axis, selected: axis }))}
        >
          <i>{axis}</i>{" "}
          <span class={aim.selected === axis || aim.selected === "both" ? "bz-selected" : ""}>
            {aim[axis]}
          </span>
        </button>
      ))}
      {[..."1234567890"].map((digit) => (
        <button
          key={digit}
          type="button"
          style={digit === "0" ? { gridArea: "3 / 4" } : {}}
          {...button(() => tap(digit))}
        >
          {digit}
        </button>
      ))}
      <button type="button" class="bz-erase" aria-label="Erase" {...button(erase)}>
        <svg viewBox="0 0 28 20" aria-hidden="true">
          <path d="M9 2h17v16H9l-7-8zM13 6l8 8m0-8-8 8" />
        </svg>
      </button>
      <button
        type="button"
        class="bz-shoot"
        aria-disabled={!needsY && !mayShoot}
        {...button(needsY ? next : shoot)}
      >
        {needsY ? "Next" : "Shoot"}
      </button>
    </div>
  );
}

export function Zapper(props: Props) {
  const { seq, view, events, narration, seats, seat, waiting } = props;
  const [tappedAt, setTappedAt] = useState<number>();
  const hint = seat !== null && tappedAt === seq;
  // Why we lost a shot stays up while the others play.
  const ours = useRef<Caption>(undefined);
  ours.current = narration.beats[events.findIndex((event) => event.seat === seat)] ?? ours.current;
  const notes = ours.current?.tone === "warning" ? [ours.current] : narration.notes;
  return (
    <div class="bz">
      <ul class="player-chips bz-players">
        {view.players.map((player, i) => (
          <PlayerChip
            key={seatLetter(i)}
            seat={i}
            info={seats[i]}
            you={i === seat}
            out={player.left}
            waiting={waiting.includes(i)}
          >
            <span class="bz-score">
              <span>
                Score <b>{player.score}</b>
              </span>{" "}
              <span>
                Shots <b>{player.shots_left}</b>
              </span>
            </span>
          </PlayerChip>
        ))}
      </ul>
      <div class="bz-stage" onPointerDown={() => setTappedAt(seq)}>
        <Field {...props} />
      </div>
      <div class="bz-notes">
        <Notes notes={hint ? [howToShoot] : notes} />
      </div>
      {seat !== null && <Pad {...props} />}
    </div>
  );
}
