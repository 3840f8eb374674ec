// Small pieces that several screens share.
import type { ComponentChildren } from "preact";

import { type GameName, games, isKnown } from "../games";
import { seatLetter } from "../games/parts";
import { closeSheet, type Sheet, store, update } from "../store";
import { Button, Icon, IconButton } from "./buttons";
import { useFocus } from "./hooks";
import { useModal } from "./modal";
import { Invitation } from "./People";

export { Button, Icon, IconButton };

export function Heading({ children }: { children: ComponentChildren }) {
  return (
    <h1 ref={useFocus<HTMLHeadingElement>()} tabIndex={-1}>
      {children}
    </h1>
  );
}

export function Poster({ game }: { game: string }) {
  const Art = isKnown(game)
    ? games[game].Poster
    : () => (game === "mixed" ? <Icon name="cup" /> : <b>?</b>);
  return (
    <span class="ui-poster" aria-hidden="true">
      <Art />
    </span>
  );
}

/** The seat whose colour somebody has away from a table. */
export const colourOf = (name: string) => name.charCodeAt(0) % 4;

export function SeatMark({ seat, children }: { seat: number; children?: ComponentChildren }) {
  return (
    <span class="ui-mark" style={{ background: `var(--seat-${seat})` }}>
      {children ?? seatLetter(seat)}
    </span>
  );
}

export function Toast() {
  return (
    <>
      <output class="toast">{store.toast && <span>{store.toast}</span>}</output>
      <Invitation />
    </>
  );
}

export function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const dialog = useModal();
  return (
    <dialog
      ref={dialog}
      class="sheet"
      aria-label={title}
      onClose={() => dialog.current && closeSheet()}
    >
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={closeSheet} />
      </header>
      {children}
      <Toast />
    </dialog>
  );
}

interface ChipsProps {
  label: string;
  values: string[];
  chosen: number;
  choose(index: number): void;
}

export function Chips({ label, values, chosen, choose }: ChipsProps) {
  return (
    <fieldset class="ui-chips">
      <legend>{label}</legend>
      {values.map((value, index) => (
        <label key={value}>
          <input
            type="radio"
            name={label}
            checked={index === chosen}
            onChange={() => choose(index)}
          />
          <span>{value}</span>
        </label>
      ))}
    </fieldset>
  );
}

export function GameChips({ game, choose }: { game: GameName; choose(game?: GameName): void }) {
  return (
    <Chips
      label="Game"
      values={store.games.map((row) => row.title)}
      chosen={store.games.findIndex((row) => row.game === game)}
      choose={(index) => choose(store.games[index]?.game)}
    />
  );
}

/** How a game ended, and after an empty line its places, which a wide box sets in columns. */
export function EndingText({ text = "" }: { text?: string }) {
  const [how, places] = text.split("\n\n");
  // A line never breaks inside a name such as "Normal bot 2".
  const parts = places
    ?.split(/(\w+ bot \d+)/)
    .map((part, index) => (index % 2 ? <span key={index}>{part}</span> : part));
  return (
    <>
      <p class="ui-prose">{how}</p>
      {places && <p class="ui-prose places">{parts}</p>}
    </>
  );
}

export function Change({ by }: { by: number }) {
  return <b class={by < 0 ? "ui-danger" : "ui-good"}>{by < 0 ? `−${-by}` : `+${by}`}</b>;
}

interface PastGameProps {
  text: string;
  replay: number | null;
  back?: Sheet;
  children: ComponentChildren;
}

export function PastGame({ text, replay: id, back, children }: PastGameProps) {
  return (
    <li class="ui-card">
      <div class="ui-grow">
        <b>{text}</b>
        <div class="ui-quiet">{children}</div>
      </div>
      {id !== null && (
        <IconButton
          icon="play"
          label={`Replay: ${text}`}
          onClick={() => update({ replay: { id, back }, sheet: undefined })}
        />
      )}
    </li>
  );
}

export const pageSize = 20;

export function Pager(props: { offset: number; total: number; go(offset: number): void }) {
  const { offset, total, go } = props;
  if (offset === 0 && total <= pageSize) return null;
  return (
    <div class="ui-row ui-pager">
      <IconButton
        icon="previous"
        label="Previous page"
        disabled={offset === 0}
        onClick={() => go(offset - pageSize)}
      />
      Page {offset / pageSize + 1} of {Math.max(1, Math.ceil(total / pageSize))}
      <IconButton
        icon="next"
        label="Next page"
        disabled={offset + pageSize >= total}
        onClick={() => go(offset + pageSize)}
      />
    </div>
  );
}

export const when = (seconds: number) =>
  new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export function terms(table: {
  rules?: string;
  turn_seconds?: number | null;
  ranked?: boolean | null;
}) {
  const clock = table.turn_seconds ? `${table.turn_seconds} s a turn` : "no clock";
  return [table.rules, clock, table.ranked === false && "unranked"].filter(Boolean).join(" · ");
}
