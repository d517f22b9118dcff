import type { Order } from "./types";

const sortKeys = (_: string, value: unknown) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;

export const isDeepEqual = (a: object, b: object) => JSON.stringify(a, sortKeys) === JSON.stringify(b, sortKeys);

export const getOrderForce = (order?: Order) => (order && "force" in order ? order.force : null);
