/** Coordinates on a cube and on its net, in CSS axes: x right, y down, z toward the viewer. */

import { getBoard, getFace, listFaces, parseCoordinates } from "./labels";
import type { View } from "./types";

export type Vector = [number, number, number];
export type Point2D = [x: number, y: number];

export const dotProduct = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const scaleVector = (a: Vector, factor: number) => a.map((part) => part * factor) as Vector;
export const addVectors = (a: Vector, b: Vector, factor = 1): Vector => [
  a[0] + b[0] * factor,
  a[1] + b[1] * factor,
  a[2] + b[2] * factor,
];

export interface Frame {
  normal: Vector;
  right: Vector;
  down: Vector;
}

const [X, Y, Z]: [Vector, Vector, Vector] = [
  [1, 0, 0],
  [0, -1, 0],
  [0, 0, 1],
];
const negateVector = (a: Vector) => scaleVector(a, -1);

/** A board's faces, in the order of `listFaces`. The four side faces are upright. */
const FRAMES: Frame[] = [
  { normal: X, right: negateVector(Z), down: negateVector(Y) },
  { normal: negateVector(X), right: Z, down: negateVector(Y) },
  { normal: Y, right: X, down: Z },
  { normal: negateVector(Y), right: X, down: negateVector(Z) },
  { normal: Z, right: X, down: negateVector(Y) },
  { normal: negateVector(Z), right: negateVector(X), down: negateVector(Y) },
];
export const FRONT = FRAMES[4] as Frame;

const getFaceIndex = (location: string, view: View) => listFaces(getBoard(location), view).indexOf(getFace(location));

export const getFrame = (location: string, view: View) => FRAMES[getFaceIndex(location, view)] ?? FRONT;

/** Returns the center of a space or a face, on a unit cube. */
export function getCubePoint(location: string, view: View): Vector {
  const { normal } = getFrame(location, view);
  const coordinates = parseCoordinates(location);
  return [X, Y, Z]
    .filter((axis) => !dotProduct(axis, normal))
    .reduce(
      (point, axis, index) =>
        addVectors(point, axis, coordinates ? ((coordinates[index] ?? 0) + 0.5) / view.size - 0.5 : 0),
      scaleVector(normal, 0.5),
    );
}

/** Returns `location` relative to a face's center. One on an adjacent face is unfolded into the same plane. */
export function projectOntoFace(location: string, view: View, { normal, right, down }: Frame): Point2D {
  const point = getCubePoint(location, view);
  const unfolded = addVectors(point, getFrame(location, view).normal, 0.5 - dotProduct(point, normal));
  return [dotProduct(unfolded, right), dotProduct(unfolded, down)];
}

/** Returns a face's placement in the cross-shaped net around `center`. The opposite face is on the right arm. */
export function placeInNet({ normal }: Frame, center: Frame): Frame & { position: Point2D } {
  const [across, along] = [dotProduct(normal, center.right), dotProduct(normal, center.down)];
  if (dotProduct(normal, center.normal) < 0)
    return { normal, right: negateVector(center.right), down: center.down, position: [2, 0] };
  return {
    normal,
    right: across ? scaleVector(center.normal, -across) : center.right,
    down: along ? scaleVector(center.normal, -along) : center.down,
    position: [across, along],
  };
}

/** True if two faces are adjacent in the net around `center`. */
export function areAdjacentInNet(a: Frame, b: Frame, center: Frame) {
  const [[x, y], [otherX, otherY]] = [placeInNet(a, center).position, placeInNet(b, center).position];
  return Math.hypot(x - otherX, y - otherY) <= 1;
}

export function getNetPoint(location: string, view: View, center: Frame): Point2D {
  const netPlacement = placeInNet(getFrame(location, view), center);
  const [x, y] = projectOntoFace(location, view, netPlacement);
  return [netPlacement.position[0] + x, netPlacement.position[1] + y];
}

/** Returns the center of the bounding box of `points`. */
export const getBoundsCenter = <Point extends number[]>(points: Point[]) =>
  points[0]?.map((_, axis) => {
    const along = points.map((point) => point[axis] ?? 0);
    return (Math.min(...along) + Math.max(...along)) / 2;
  }) as Point;
