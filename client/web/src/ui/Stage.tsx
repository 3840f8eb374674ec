// A game's box, in play and in a replay, and what a screen reader hears of it.
import type { ComponentType } from "preact";
import { games } from "../games";
import type { GameProps } from "../games/game";
import type { Scene } from "../store";

type Props = GameProps<unknown, unknown>;
type Given = "seats" | "seat" | "choices" | "busy" | "keysEnabled" | "send";

export function Stage({ scene, ...given }: { scene: Scene } & Pick<Props, Given>) {
  const { state, before, narration, busyMs } = scene;
  const { game, seq, view, events, waiting, result } = state;
  // The schema ties a view and its events to their game; a lookup by name loses that tie.
  const Board = games[game].Board as ComponentType<Props>;
  const told = [...narration.beats.map((beat) => beat.text), narration.summary];
  return (
    <>
      <div class="stage">
        <Board
          {...{ seq, view, events, waiting, before, narration, busyMs }}
          places={result?.places}
          {...given}
        />
      </div>
      <section class="visually-hidden">
        <h2>Position</h2>
        <div aria-live="polite" aria-atomic="true">
          {told
            .filter(Boolean)
            .map((text) => text.replace(/[^.!?]$/, "$&."))
            .join(" ")}
        </div>
      </section>
    </>
  );
}
