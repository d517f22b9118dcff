import "./details.lazy.css";
import type { ComponentChildren } from "preact";
import { sanitizeUrl } from "../../lib/dom";
import { GeneralName } from "../../match/general-name";
import { Icon } from "./components";
import { formatEffect, getEventIcon, getGlossaryEntry, listAgentsAndAssets } from "./labels";
import type { BoardContext, Weather } from "./types";

export function Headline({ story: { headline, outlet, url } }: { story: Weather["cards" | "local"][number] }) {
  if (!headline) return null;
  return (
    <span class="news-headline">
      <a href={sanitizeUrl(url)} target="_blank" rel="noopener noreferrer nofollow">
        {headline}
      </a>{" "}
      {outlet && <small class="muted">{outlet}</small>}
    </span>
  );
}

/** The news, agents and assets in a province. */
export function ProvinceFacts({ boardContext, id }: { boardContext: BoardContext; id: string }) {
  const { view, weather, glossary } = boardContext;
  const province = view.provinces[id];
  if (!province) return null;
  const heat = weather?.heat[id] ?? 1;
  const capitalSeat = view.generals.findIndex(({ capital }) => capital === id);
  const renderFact = (icon: string, ...content: ComponentChildren[]) => (
    <li>
      <Icon name={icon} />
      <span>{content}</span>
    </li>
  );
  const renderGeneral = (seat: number) => <GeneralName match={boardContext} seat={seat} />;
  return (
    <ul class="facts plain">
      {capitalSeat >= 0 && renderFact("defense", "★ The capital of ", renderGeneral(capitalSeat))}
      {heat > 1 && renderFact("heat", <b>Trending. </b>, "It pays more while it is in the news.")}
      {weather?.local
        .filter((event) => event.province === id)
        .map((event) =>
          renderFact(
            getEventIcon(event),
            <b>{formatEffect(glossary, event)}. </b>,
            glossary.local_events[event.effect]?.does,
            <Headline story={event} />,
          ),
        )}
      {province.influence.map((seat) => renderFact("influence", renderGeneral(seat), " has influenced it: 1/2."))}
      {province.plots.map((seat) => renderFact("assassin", renderGeneral(seat), " has a plot inside: 1/2."))}
      {listAgentsAndAssets(province).map(([piece, count]) => {
        const { name, does } = getGlossaryEntry(glossary, piece);
        return renderFact(piece, <b>{count > 1 ? `${name} ×${count}. ` : `${name}. `}</b>, does);
      })}
    </ul>
  );
}
