import { useEffect, useState } from "preact/hooks";
import type { Narration, Reply } from "../messages";
import { listen, send } from "../net/link";
import { gameTitle, store, update } from "../store";
import { useShortcuts } from "./hooks";
import { Heading, IconButton } from "./parts";
import { Stage } from "./Stage";

type Frames = Map<number, { state: Reply<"frame">; narration: Narration }>;

/** Fetches a page at a time, from the frame that is wanted, however short the server cuts it. */
function useFrames(id: number, wanted: number) {
  const [frames] = useState<Frames>(() => new Map());
  const [summary, setSummary] = useState<Reply<"replay">>();
  const [pages, setPages] = useState({ asked: false });
  useEffect(() => {
    let narration: Narration | undefined;
    let owed = 0;
    let match = "";
    setPages({ asked: false });
    return listen((message) => {
      if (message.type === "narration") narration = message;
      if (message.type === "replay" && message.id === id) {
        owed = message.page_frames ?? 0;
        match = message.match;
        setSummary(message);
      }
      if (message.type !== "frame" || message.match !== match || !narration) return;
      frames.set(message.seq, { state: message, narration });
      if (--owed === 0) setPages({ asked: false });
    });
  }, [store.online]);
  useEffect(() => {
    if (pages.asked || frames.has(wanted) || !store.online) return;
    setPages({ asked: true });
    send({ type: "replay", id, offset: wanted, count: 100 });
  }, [wanted, pages]);
  return { frames, summary };
}

export function Replay({ id, back }: NonNullable<typeof store.replay>) {
  const [{ at, from }, setPlace] = useState({ at: 0, from: 0 });
  const [playing, setPlaying] = useState(true);
  const { frames, summary } = useFrames(id, at);
  const last = (summary?.frames ?? 1) - 1;
  const frame = frames.get(at);
  const shown = frame ?? frames.get(from);
  const before = (frame && at === from + 1 && frames.get(from)?.state.view) || null;
  const busyMs = before && frame ? frame.narration.beats.reduce((ms, beat) => ms + beat.ms, 0) : 0;
  const go = (to: number) => {
    const next = Math.max(0, Math.min(last, to));
    if (next !== at) setPlace({ at: next, from: frame ? at : from });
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
  const leave = () => update({ replay: undefined, sheet: back });
  useEffect(() => {
    if (!isRunning || !frame) return;
    const timer = setTimeout(() => go(at + 1), busyMs + 300);
    return () => clearTimeout(timer);
  }, [isRunning, frame]);
  useShortcuts({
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
          <Heading>Replay · {summary && gameTitle(summary.game)}</Heading>
          <b>{shown?.narration.ending?.title ?? `Step ${at} of ${last}`}</b>
        </div>
        <IconButton icon="close" label="Close the replay" onClick={leave} />
      </header>
      {shown && summary ? (
        <Stage
          scene={{ ...shown, before, busyMs }}
          seats={summary.players.map((name) => ({ name, presence: "here" }))}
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
