import { type Competition, crosstable, type Score, scoreText } from "./data";

interface Props {
  competition: Competition;
  choose(pair: [entry: number, other: number]): void;
}

/** Greener with more wins than losses, and redder with fewer. */
function shade({ won, drawn, lost }: Score) {
  const lead = (won - lost) / (won + drawn + lost);
  return `rgb(${lead > 0 ? "40 170 90" : "225 70 70"} / ${0.4 * Math.abs(lead)})`;
}

export function Crosstable({ competition, choose }: Props) {
  const names = competition.standings.map((row) => row.name);
  return (
    <div class="crosstable">
      <table>
        <thead>
          <tr>
            <td />
            {names.map((name, other) => (
              <th key={name} scope="col" title={name}>
                {other + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {crosstable(competition).map((scores, entry) => (
            <tr key={names[entry]}>
              <th scope="row">
                <div>
                  <small>{entry + 1}</small> <bdi>{names[entry]}</bdi>
                </div>
              </th>
              {scores.map((score, other) => (
                <td key={names[other]}>
                  {score.won + score.drawn + score.lost > 0 && (
                    <button
                      type="button"
                      style={{ background: shade(score) }}
                      aria-label={`${names[entry]} against ${names[other]}: ${scoreText(score)}`}
                      title={`${names[entry]} against ${names[other]}`}
                      onClick={() => choose([entry, other])}
                    >
                      {scoreText(score)}
                    </button>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
