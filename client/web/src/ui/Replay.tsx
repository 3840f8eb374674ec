import { useEffect, useState } from "preact/hooks";
import type { Narration, Reply } from "../messages";
import { listen, send } from "../net/link";
import { gameTitle, store, update } from "../store";
import { Heading } from "./parts";
import { type Frame, ReplayPlayer } from "./ReplayPlayer";

type Frames = Map<number, Frame>;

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
  const [wanted, want] = useState(0);
  const { frames, summary } = useFrames(id, wanted);
  return (
    <ReplayPlayer
      heading={<Heading>Replay · {summary && gameTitle(summary.game)}</Heading>}
      players={summary?.players}
      last={(summary?.frames ?? 1) - 1}
      keysEnabled={!store.sheet}
      leave={() => update({ replay: undefined, sheet: back })}
      {...{ frames, want }}
    />
  );
}
