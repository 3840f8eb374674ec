import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Narration, SeatInfo } from "../messages";
import "./parts.css";

export const seatLetter = (seat: number) => String.fromCharCode(65 + seat);
export const ordinal = (place: number) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;
export const seatColour = (seat: number) => `var(--seat-${seat})`;

interface PlayerChipProps {
  seat: number;
  info: SeatInfo | undefined;
  waiting: boolean;
  you?: boolean;
  /** No longer in the game. */
  out?: boolean;
  children?: ComponentChildren;
}

/** Bots differ in their number, so in a crowd it is their level that gives way. */
export function PlayerName({ name = "" }: { name?: string }) {
  const [, level, rest] = name.match(/^(Easy|Normal|Hard|Daring) (bot(?: \d+)?)$/) ?? [];
  if (!level) return <bdi>{name}</bdi>;
  return (
    <>
      <bdi class="bot-level">{level}</bdi> <bdi class="bot-number">{rest}</bdi>
    </>
  );
}

/** A list item: put these in a `<ul class="player-chips">`. */
export function PlayerChip({ seat, info, waiting, you, out, children }: PlayerChipProps) {
  const tag = out ? "out" : info?.presence === "away" ? "away" : you && "you";
  return (
    <li
      class="player-chip"
      data-waiting={waiting}
      data-you={you}
      data-out={out}
      style={{ "--seat": seatColour(seat) }}
    >
      <b class="player-badge">{seatLetter(seat)}</b>
      <span class="player-name">
        <PlayerName name={info?.name} /> {tag && <small>{tag}</small>}
      </span>
      {waiting && <span class="visually-hidden">to play</span>}
      <span class="player-facts">{children}</span>
    </li>
  );
}

export function Notes({ notes }: { notes: Narration["notes"] }) {
  return (
    <p class="game-notes">
      {notes.map(({ text, tone }) => (
        <span key={text} data-tone={tone}>
          {text}{" "}
        </span>
      ))}
    </p>
  );
}

function isForThePage({ target, key, ctrlKey, altKey, metaKey }: KeyboardEvent) {
  const within = (selector: string) => target instanceof Element && target.closest(selector);
  const presses = key === " " || key === "Enter";
  return (
    ctrlKey ||
    altKey ||
    metaKey ||
    within("input, textarea, select, dialog") ||
    (presses && within("button, a, summary"))
  );
}

/** The handler gets `event.key`, a letter in lower case, and returns true if the key is its own. */
export function useKeys(enabled: boolean, handler: (key: string, event: KeyboardEvent) => boolean) {
  const latest = useRef(handler);
  latest.current = handler;
  useLayoutEffect(() => {
    if (!enabled) return;
    const listen = (event: KeyboardEvent) => {
      if (isForThePage(event)) return;
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      if (latest.current(key, event)) event.preventDefault();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [enabled]);
}

/** When each event plays, in milliseconds. */
export function timeline({ beats }: Narration, busyMs: number) {
  const total = beats.reduce((sum, beat) => sum + beat.ms, 0);
  let end = 0;
  return beats.map((beat) => {
    const span = { start: end, duration: total && (beat.ms * busyMs) / total };
    end += span.duration;
    return span;
  });
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function useKeyActions(enabled: boolean, actions: Record<string, () => void>) {
  useKeys(enabled, (key) => {
    actions[key]?.();
    return key in actions;
  });
}
