import { GeneralName } from "../../match/general-name";
import { type DominationMatch, GLOSSARY } from "./types";

/** The leading holder of each region, and each general's income. */
export function Regions({ match }: { match: DominationMatch }) {
  const { owners, order, generals } = match.view;
  return (
    <>
      <table class="compact-table">
        <thead>
          <tr>
            <th scope="col">Region</th>
            <th scope="col">Held most by</th>
            {match.seat !== null && <th scope="col">You</th>}
          </tr>
        </thead>
        <tbody>
          {GLOSSARY.regions.map(({ name, bonus, states }, index) => {
            const countOwned = (seat: number) => states.filter((state) => owners[state] === seat).length;
            const [leader = 0] = [...order].sort((a, b) => countOwned(b) - countOwned(a));
            return (
              <tr key={name}>
                <th scope="row" class={`swatch region-${index}`}>
                  {name} <b>+{bonus}</b>
                </th>
                <td>
                  <GeneralName match={match} seat={leader} /> {countOwned(leader)}/{states.length}
                </td>
                {match.seat !== null && <td>{countOwned(match.seat)}</td>}
              </tr>
            );
          })}
        </tbody>
      </table>
      <h2>Order of play</h2>
      <ol>
        {order.map((seat) => (
          <li key={seat}>
            <GeneralName match={match} seat={seat} />{" "}
            {generals[seat]?.income ? `calls up ${generals[seat].income} a turn` : "is out"}
          </li>
        ))}
      </ol>
    </>
  );
}
