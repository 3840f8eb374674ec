import { useState } from "preact/hooks";
import { type BotLevel, createTable } from "../net/tables";
import { type GameRow, openSheet } from "../store";
import { Button, Chips, Dialog } from "./parts";

export const botLevels: BotLevel[] = ["easy", "normal", "hard", "daring"];

export function NewTable({ game }: { game: GameRow }) {
  const [chosen, setChosen] = useState(game.options.map((field) => field.usual));
  const [opponents, setOpponents] = useState(0);
  const bots = botLevels[opponents - 1];
  const create = () => {
    const parts = game.options.map((field, index) =>
      JSON.parse(field.values[chosen[index] ?? field.usual]?.options ?? "{}"),
    );
    createTable(game, Object.assign({}, ...parts), bots);
  };
  return (
    <Dialog title={game.title}>
      <p class="ui-quiet">{game.blurb}</p>
      {game.options.map((field, index) => (
        <Chips
          key={field.label}
          label={field.label}
          values={field.values.map((value) => value.label)}
          chosen={chosen[index] ?? field.usual}
          choose={(value) => setChosen(chosen.map((old, at) => (at === index ? value : old)))}
        />
      ))}
      <Chips
        label="Other seats"
        values={["People", ...botLevels.map((level) => `${level} bots`)]}
        chosen={opponents}
        choose={setOpponents}
      />
      <footer class="ui-actions">
        <Button onClick={() => openSheet({ kind: "rules", game })}>Rules</Button>
        <Button look="primary" onClick={create}>
          {bots ? "Play" : "Open the table"}
        </Button>
      </footer>
    </Dialog>
  );
}
