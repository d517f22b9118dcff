import { useLayoutEffect, useRef } from "preact/hooks";
import { attachGestures } from "../../map/gestures";
import { CubeCamera } from "./camera";
import { Face } from "./face";
import { areAdjacentInNet, FRONT, getBoundsCenter, getCubePoint, getFrame, getNetPoint } from "./geometry";
import { getBoard, listFaces } from "./labels";
import type { MapState } from "./map-state";
import type { Focus, View } from "./types";

interface Props {
  view: View;
  homes: View["homes"];
  mapState: MapState;
  focus: Focus;
  isFlat: boolean;
  onTap(space: string): void;
}

/** One board, as a cube or as its net. The same six elements animate between the two layouts. */
export function CubeView({ view, homes, mapState, focus, isFlat, onTap }: Props) {
  const containerRef = useRef<HTMLDivElement>(null);
  const cube = useRef<HTMLDivElement>(null);
  const cameraRef = useRef<CubeCamera | null>(null);
  const onTapRef = useRef(onTap);
  onTapRef.current = onTap;

  const board = getBoard(focus.location);
  const frame = getFrame(focus.location, view);
  const around = focus.nearbySpaces?.filter((space) => getBoard(space) === board);
  const targetFaces = around?.map((space) => getFrame(space, view));
  // Recenter the net only if a cut would separate a piece from its moves.
  const center = useRef(FRONT);
  if (targetFaces?.some((other) => !areAdjacentInNet(frame, other, center.current))) center.current = frame;

  useLayoutEffect(() => {
    const element = containerRef.current;
    if (!element || !cube.current) return;
    const camera = new CubeCamera(cube.current, view.size);
    cameraRef.current = camera;
    camera.fitToSize(element.clientWidth, element.clientHeight);
    attachGestures(element, camera, ({ x, y }) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      const hitElements = document.elementsFromPoint(left + width / 2 + x, top + height / 2 + y);
      const space = hitElements.map((hit) => hit.getAttribute("data-space")).find(Boolean);
      if (space) onTapRef.current(space);
    });
    const observer = new ResizeObserver(
      () => element.clientHeight && camera.fitToSize(element.clientWidth, element.clientHeight),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (!cameraRef.current) return;
    cameraRef.current.isFlat = isFlat;
    const locations = [focus.location, ...(around ?? [])];
    if (isFlat)
      cameraRef.current.panNetTo(
        getBoundsCenter(locations.map((location) => getNetPoint(location, view, center.current))),
        !!targetFaces,
      );
    else
      cameraRef.current.rotateTo(
        getBoundsCenter(locations.map((location) => getCubePoint(location, view))),
        frame,
        targetFaces ?? null,
      );
  }, [focus, isFlat]);

  const getHomeSeat = (face: string) => Object.entries(homes).find(([, home]) => home === face)?.[0];
  const label = `The ${isFlat ? "net" : "cube"}. Arrows move it, plus and minus zoom, and Enter taps the middle.`;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes keys
    <div ref={containerRef} class="board live cube-viewport" role="application" aria-label={label} tabIndex={0}>
      <div class="perspective">
        <div ref={cube} class="cube">
          {listFaces(board, view).map((face, index) => (
            <Face
              key={index}
              face={face}
              view={view}
              mapState={mapState}
              center={isFlat ? center.current : null}
              home={getHomeSeat(face)}
            />
          ))}
        </div>
      </div>
    </div>
  );
}
