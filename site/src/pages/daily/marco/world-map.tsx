import { useEffect, useState } from "preact/hooks";
import { DomHost } from "../../../map/dom-host";
import { fetchBoard } from "../../../map/fetch-board";
import "../../../map/map.css";
import { useAsyncAction } from "../../../lib/async-action";
import type { ProvinceDisplay } from "../../../map/province";
import { CityMap } from "./map";

interface Props {
  mapUrl: string;
  provinces: Record<string, ProvinceDisplay>;
  /** Brought into view whenever they change. If empty, the map zooms out. */
  visibleCities: string[];
  onTap(city: string): void;
}

export function WorldMap({ mapUrl, provinces, visibleCities, onTap }: Props) {
  const [map, setMap] = useState<CityMap>();
  const { errorMessage, runAction } = useAsyncAction();
  const loadMap = () => runAction(async () => setMap(new CityMap(await fetchBoard(mapUrl))));
  useEffect(() => void loadMap(), [mapUrl]);
  useEffect(() => {
    if (!map) return;
    map.onTap = (city) => city && onTap(city);
    map.renderState({ provinces, arrows: [] });
  });
  useEffect(() => {
    if (visibleCities.length) map?.revealLocations(visibleCities);
    else map?.zoomOut();
  }, [map, visibleCities.join()]);
  return (
    <div class="world">
      {map ? (
        <DomHost element={map.board} />
      ) : (
        <p class="muted">
          {errorMessage || "Drawing the map…"}{" "}
          {errorMessage && (
            <button type="button" onClick={loadMap}>
              Try again
            </button>
          )}
        </p>
      )}
    </div>
  );
}
