// A tile is 10 units square. The tray, tile 0, is one more row below the board.
export type Point = [x: number, y: number];
export type Jump = [from: number, to: number];

export function centre(tile: number): Point {
  const row = Math.floor((tile - 1) / 10);
  const step = (tile - 1) % 10;
  return tile ? [(row % 2 ? 9 - step : step) * 10 + 5, 95 - row * 10] : [20, 105];
}

/** Points along a ladder, which is straight, or a chute, which winds. They clear the numbers. */
export function route([from, to]: Jump): Point[] {
  const [x, y] = centre(from);
  const [endX, endY] = centre(to);
  const [dx, dy] = [endX - x, endY - y];
  const length = Math.hypot(dx, dy);
  const bends = Math.max(2, Math.round(length / 15));
  const steps = bends * 12;
  return Array.from({ length: steps + 1 }, (_, i) => {
    const t = i / steps;
    const wave = Math.sin(t * bends * Math.PI) * Math.sin(t * Math.PI) ** 0.6;
    const sway = to > from ? 0 : wave * Math.min(0.11, 3.2 / length);
    return [x + 1 + dx * t - dy * sway, y + 1.5 + dy * t + dx * sway];
  });
}

export const heading = ([x, y]: Point, [toX, toY]: Point) =>
  (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
