import type { TankWarEvent, TankWarView } from "../../messages";
import type { GameProps } from "../game";

export function TankWar({ narration }: GameProps<TankWarView, TankWarEvent>) {
  return <p>{narration.summary}</p>;
}

export function Poster() {
  return <svg viewBox="0 0 4 3" aria-hidden="true" />;
}
