import { useState } from "preact/hooks";
import { type BotLevel, createTable } from "../net/tables";
import type { GameRow } from "../store";
import { Button, Chips, Dialog } from "./parts";

export const botLevels: BotLevel[] = ["easy", "normal", "hard", "daring"];

/** The options as they are chosen, and the fields that choose them. */
export function useOptions(offered: GameRow["options"]) {
  const [chosen, setChosen] = useState<Record<string, number>>({});
  const parts = offered.map(({ label, values, usual }) =>
    JSON.parse(values[chosen[label] ?? usual]?.options ?? "{}"),
  );
  const options: object = Object.assign({}, ...parts);
  const selects = offered.map(({ label, values, usual }) => (
    <label key={label} class="ui-select">
      <span>{label}</span>
      <select
        class="ui-field"
        value={chosen[label] ?? usual}
        onChange={(event) => setChosen({ ...chosen, [label]: event.currentTarget.selectedIndex })}
      >
        {values.map((value, index) => (
          <option key={value.label} value={index}>
            {value.label}
          </option>
        ))}
      </select>
    </label>
  ));
  return [
    options,
    <div key="options" class="options">
      {selects}
    </div>,
  ] as const;
}

export function PlayerChips(props: {
  label: string;
  min: number;
  max: number;
  players: number;
  choose(players: number): void;
}) {
  const { label, min, max, players, choose } = props;
  if (min >= max) return null;
  return (
    <div class="player-count">
      <Chips
        label={label}
        values={Array.from({ length: max - min + 1 }, (_, more) => String(min + more))}
        chosen={players - min}
        choose={(more) => choose(min + more)}
      />
    </div>
  );
}

export function NewTable({ game }: { game: GameRow }) {
  const { min, max } = game.players;
  const [players, setPlayers] = useState(min);
  const [opponents, setOpponents] = useState(0);
  const [options, selects] = useOptions(
    // Nobody waits for somebody who plays alone.
    game.options.filter(({ label }) => players > 1 || label !== "Clock"),
  );
  const bots = players > 1 ? botLevels[opponents - 1] : undefined;
  const startsNow = !!bots || players === 1;
  const create = () => createTable(game, { players, ...options }, startsNow && { bots });
  return (
    <Dialog title={game.title}>
      <p class="ui-quiet blurb">{game.blurb}</p>
      <PlayerChips label="Players" {...{ min, max, players }} choose={setPlayers} />
      {max > 1 && (
        <Chips
          label="Against"
          values={[
            players > 1 ? "People" : "Nobody",
            ...botLevels.map((level) => `${level} bot${players > 2 ? "s" : ""}`),
          ]}
          chosen={bots ? opponents : 0}
          choose={(index) => {
            setOpponents(index);
            if (index > 0) setPlayers(Math.max(2, players));
          }}
        />
      )}
      {selects}
      <details class="ui-more">
        <summary>Rules</summary>
        <p class="ui-prose">{game.rules}</p>
      </details>
      <footer class="ui-actions">
        <Button look="primary" onClick={create}>
          {startsNow ? "Play" : "Open the table"}
        </Button>
      </footer>
    </Dialog>
  );
}
