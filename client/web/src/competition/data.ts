// What client/bot/arena/page.cpp has packed into the page. An entry is an index in `standings`.
import type { Frame } from "../ui/ReplayPlayer";

export interface Row {
  rank: number;
  name: string;
  points: number;
  rating: number;
  /** 0 for an entry that did not play, and so has no rating. */
  uncertainty: number;
  note: string;
}

export interface Game {
  label: string;
  players: number[];
  places: number[];
}

export interface Competition {
  title: string;
  summary: string;
  standings: Row[];
  failures: { entry: number; what: string; output: string; game: number | null }[];
  games: Game[];
}

function unpack(id: string) {
  const packed = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Blob([Uint8Array.from(packed, (letter) => letter.charCodeAt(0))]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate-raw"))).text();
}

export const readCompetition = async (): Promise<Competition> =>
  JSON.parse(await unpack("competition"));

export const hasReplay = (game: number) => document.getElementById(`replay-${game}`) !== null;

export async function readReplay(game: number) {
  const lines = (await unpack(`replay-${game}`)).trimEnd().split("\n");
  const messages = lines.map((line) => JSON.parse(line));
  const frames = new Map<number, Frame>();
  for (let line = 0; line < messages.length; line += 2) {
    frames.set(frames.size, { narration: messages[line], state: messages[line + 1] });
  }
  return frames;
}

type Verdict = "won" | "drawn" | "lost";
export type Score = Record<Verdict, number>;

/** How `entry` did against `other`, who were both in the game. */
export function verdict({ players, places }: Game, entry: number, other: number): Verdict {
  const place = (of: number) => places[players.indexOf(of)] ?? 0;
  if (place(entry) === place(other)) return "drawn";
  return place(entry) < place(other) ? "won" : "lost";
}

/** By entry, and then by opponent. */
export function crosstable({ standings, games }: Competition): Score[][] {
  const scores = standings.map(() => standings.map(() => ({ won: 0, drawn: 0, lost: 0 })));
  for (const game of games) {
    for (const entry of game.players) {
      for (const other of game.players) {
        const score = entry !== other && scores[entry]?.[other];
        if (score) score[verdict(game, entry, other)]++;
      }
    }
  }
  return scores;
}

export const scoreText = ({ won, drawn, lost }: Score) => `${won}–${drawn}–${lost}`;
