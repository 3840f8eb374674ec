// A replay with its controls, wherever its frames come from.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useKeyActions } from "../games/parts";
import type { Narration, Reply } from "../messages";
import { IconButton } from "./buttons";
import { Stage } from "./Stage";

export interface Frame {
  state: Reply<"frame">;
  narration: Narration;
}

interface Props {
  heading: ComponentChildren;
  players?: string[];
  /** Those that are here so far, by step. */
  frames: Map<number, Frame>;
  last: number;
  keysEnabled: boolean;
  /** Hears which step is to be shown. */
  want?(step: number): void;
  leave(): void;
}

export function ReplayPlayer({ heading, players, frames, last, keysEnabled, want, leave }: Props) {
  const [{ at, from }, setPlace] = useState({ at: 0, from: 0 });
  const [playing, setPlaying] = useState(true);
  const frame = frames.get(at);
  const shown = frame ?? frames.get(from);
  const before = (frame && at === from + 1 && frames.get(from)?.state.view) || null;
  const busyMs = before && frame ? frame.narration.beats.reduce((ms, beat) => ms + beat.ms, 0) : 0;
  const go = (to: number) => {
    const next = Math.max(0, Math.min(last, to));
    if (next !== at) setPlace({ at: next, from: frame ? at : from });
    want?.(next);
  };
  const step = (to: number) => {
    setPlaying(false);
    go(to);
  };
  const isRunning = playing && at < last;
  const toggle = () => {
    if (at === last) go(0);
    setPlaying(!isRunning);
  };
  useEffect(() => {
    if (!isRunning || !frame) return;
    const timer = setTimeout(() => go(at + 1), busyMs + 300);
    return () => clearTimeout(timer);
  }, [isRunning, frame]);
  useKeyActions(keysEnabled, {
    " ": toggle,
    ArrowLeft: () => step(at - 1),
    ArrowRight: () => step(at + 1),
    Home: () => step(0),
    End: () => step(last),
    Escape: leave,
  });
  return (
    <main class="play">
      <header class="play-bar">
        <div class="play-titles">
          {heading}
          <b>{shown?.narration.ending?.title ?? `Step ${at} of ${last}`}</b>
        </div>
        <IconButton icon="close" label="Close the replay" onClick={leave} />
      </header>
      {shown && players ? (
        <Stage
          scene={{ ...shown, before, busyMs }}
          seats={players.map((name) => ({ name, presence: "here" }))}
          seat={null}
          choices={[]}
          busy={false}
          keysEnabled={false}
          send={() => {}}
        />
      ) : (
        <div class="stage" />
      )}
      <footer class="play-bar">
        <IconButton icon="previous" label="Step back" onClick={() => step(at - 1)} />
        <IconButton
          icon={isRunning ? "pause" : "play"}
          label={isRunning ? "Pause" : "Play"}
          onClick={toggle}
        />
        <IconButton icon="next" label="Step forward" onClick={() => step(at + 1)} />
        <input
          type="range"
          class="ui-grow"
          aria-label="Step"
          max={last}
          value={at}
          onInput={(event) => step(event.currentTarget.valueAsNumber)}
        />
      </footer>
    </main>
  );
}
