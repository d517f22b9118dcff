import type { Schemas } from "../../lib/api";

export interface Realms {
  view: Schemas["RealmsView"];
  events: Schemas["RealmsEvents"];
  orders: Schemas["RealmsOrders"];
  choices: Schemas["RealmsChoices"];
}

export type View = Realms["view"];
export type Choices = Realms["choices"];
export type Order = Realms["orders"][number];
export type OwnRealm = Schemas["PrivateRealmView"];
export type Resources = Schemas["Resources"];
export type Terms = Schemas["RealmTerms"];
