// How a tournament stands. Sizes are in em, so that the big screen can enlarge it.
import type { ComponentChildren } from "preact";
import type { Reply } from "../messages";
import "./standings.css";

type Entrant = Reply<"tournament">["standings"][number];

interface RankingProps<Row> {
  /** Of the columns after the rank and the name. */
  titles: string[];
  rows: Row[];
  you?: string;
  /** The name, and then a cell for each title. */
  cells(row: Row): ComponentChildren[];
}

export function Ranking<Row extends { rank?: number; name: string }>(props: RankingProps<Row>) {
  const titles = ["Name", ...props.titles];
  return (
    <table class="ranking">
      <thead>
        <tr>
          {["Rank", ...titles].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {props.rows.map((row) => (
          <tr key={row.name} aria-current={row.name === props.you}>
            <td>{row.rank}</td>
            {props.cells(row).map((cell, column) => (
              <td key={titles[column]}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const points = (row: Entrant) => +row.points.toFixed(2);

export function Standings({ rows, you }: { rows: Entrant[]; you?: string }) {
  const cells = (row: Entrant) => [
    <>
      {row.name}{" "}
      <small>
        {[
          row.bot && !/\bbot\b/i.test(row.name) && "bot",
          row.status !== "here" && row.status,
          row.byes > 0 && `${row.byes} ${row.byes > 1 ? "byes" : "bye"}`,
        ]
          .filter(Boolean)
          .join(" · ")}
      </small>
    </>,
    row.played,
    <b key="points">{points(row)}</b>,
  ];
  return <Ranking titles={["Played", "Points"]} {...{ rows, you, cells }} />;
}

/** What parts those with the same points, from the top. */
export function Ties({ rows, most }: { rows: Entrant[]; most?: number }) {
  const told = rows.flatMap(({ name, why }) => (why ? `${name} is ${why}` : []));
  return told.slice(0, most).map((text) => (
    <p key={text} class="ties">
      {text}
    </p>
  ));
}

/** The first three. Those who share a rank stand equally high. */
export function Podium({ rows }: { rows: Entrant[] }) {
  return (
    <ol class="podium" aria-label="Podium">
      {rows.slice(0, 3).map((row) => (
        <li key={row.name} data-rank={row.rank}>
          <b>{row.name}</b>
          <div>
            <b>{row.rank}</b>
            {points(row)} {row.points === 1 ? "point" : "points"}
          </div>
        </li>
      ))}
    </ol>
  );
}
