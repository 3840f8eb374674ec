// The two numbers that are being typed.
type Axis = "x" | "y";

export interface Aim {
  x: string;
  y: string;
  axis: Axis;
  /** What the next digit replaces. */
  selected?: Axis | "both";
}

export const noAim: Aim = { x: "", y: "", axis: "x" };

const longest = 6;

/** Takes a digit, a minus sign, a space or a comma. */
export function typed(aim: Aim, key: string): Aim {
  if (key === " " || key === ",") {
    if (aim.selected || aim[aim.axis] === "") return aim;
    // After y it is kept, so that a third number is an error and not more of the second.
    return aim.axis === "x"
      ? { ...aim, axis: "y", selected: "y" }
      : { ...aim, y: `${aim.y.trim()} ` };
  }
  if (aim.selected === "both") return { ...noAim, x: key };
  const text = (aim.selected ? "" : aim[aim.axis]) + key;
  return { ...aim, [aim.axis]: text.slice(0, longest), selected: undefined };
}

export function erased(aim: Aim): Aim {
  const axis = aim.y === "" ? "x" : aim.axis;
  return { ...aim, [axis]: aim[axis].slice(0, -1), axis, selected: undefined };
}

export function pointOf({ x, y }: Aim) {
  return [x, y].every((text) => /^-?\d+ ?$/.test(text)) ? { x: Number(x), y: Number(y) } : null;
}
