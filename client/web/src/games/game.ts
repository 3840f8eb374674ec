import type { Choice, Narration, SeatInfo } from "../messages";

export interface Command {
  type: "move" | "roll" | "undo";
  action?: "forward" | "left" | "right";
  x?: number;
  y?: number;
}

/** A game fills its box with its board, players, notes and controls, and handles its own keys. */
export interface GameProps<View, Event> {
  seq: number;
  view: View;
  before: View | null;
  events: Event[];
  narration: Narration;
  /** The events play over this long from when `seq` changes, in proportion to their beats. */
  busyMs: number;
  seats: SeatInfo[];
  seat: number | null;
  waiting: number[];
  /** By seat, once the game is over. */
  places?: number[];
  /** Ours. Empty if we may not act, or have acted. */
  choices: Choice[];
  busy: boolean;
  keysEnabled: boolean;
  send(command: Command): void;
}
