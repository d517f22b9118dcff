import { InteractiveMap, type MapState } from "../../../map/interactive-map";
import type { ProvinceView } from "../../../map/province";

/** Label dimensions, in pixels. */
const LETTER_WIDTH = 7.3;
const LINE_HEIGHT = 16;
const GAP = 6;

/** A map that shows only city names. Overlapping labels are hidden, so the rest are legible at any scale. */
export class CityMap extends InteractiveMap {
  private displays: MapState["provinces"] = {};

  override renderState(mapState: MapState) {
    super.renderState(mapState);
    this.displays = mapState.provinces;
    if (this.camera.view.scale) this.redraw(this.camera.view.scale);
  }

  /** Shows the whole world or, in a portrait frame, as much of it as fills the frame. */
  zoomOut() {
    const { camera } = this;
    if (!camera.measureFrame()) return;
    if (camera.frame.width > 1.5 * camera.frame.height) this.viewport.centerView();
    else camera.animateTo({ x: camera.width / 2, y: camera.height / 2 }, camera.fitHeightScale);
  }

  protected override redraw(scale: number) {
    const getPriority = ({ id }: ProvinceView) =>
      ["highlighted", "selected"].indexOf(this.displays[id]?.highlight ?? "");
    const getLabelWidth = ({ id }: ProvinceView) => LETTER_WIDTH * (this.names[id]?.length ?? 0) + GAP;
    const doLabelsOverlap = (a: ProvinceView, b: ProvinceView) =>
      Math.abs(a.y - b.y) * scale < LINE_HEIGHT &&
      Math.abs(this.camera.getDeltaX(a.x, b.x)) * scale < (getLabelWidth(a) + getLabelWidth(b)) / 2;
    const labeled: ProvinceView[] = [];
    for (const province of [...this.provinces.values()].sort((a, b) => getPriority(b) - getPriority(a))) {
      const isCompact = labeled.some((other) => doLabelsOverlap(province, other));
      province.resizeMarker(1 / scale, isCompact);
      if (!isCompact) labeled.push(province);
    }
  }
}
