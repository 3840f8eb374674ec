import type { ChutesEvent, ChutesView } from "../../messages";
import type { GameProps } from "../game";

export function Chutes({ narration }: GameProps<ChutesView, ChutesEvent>) {
  return <p>{narration.summary}</p>;
}

export function Poster() {
  return <svg viewBox="0 0 4 3" aria-hidden="true" />;
}
