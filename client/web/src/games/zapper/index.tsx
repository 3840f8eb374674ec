import type { ZapperEvent, ZapperView } from "../../messages";
import type { GameProps } from "../game";

export function Zapper({ narration }: GameProps<ZapperView, ZapperEvent>) {
  return <p>{narration.summary}</p>;
}

export function Poster() {
  return <svg viewBox="0 0 4 3" aria-hidden="true" />;
}
