import { deferredComponent } from "../../lib/lazy-component";

const loadDetails = () => import("./details");

export const Budget = deferredComponent(async () => (await loadDetails()).Budget);
export const CountSlider = deferredComponent(async () => (await loadDetails()).CountSlider);
export const Odds = deferredComponent(async () => (await loadDetails()).Odds);
export const OrdersFooter = deferredComponent(async () => (await loadDetails()).OrdersFooter);
export const OrdersHeader = deferredComponent(async () => (await loadDetails()).OrdersHeader);
export const ProvinceFacts = deferredComponent(async () => (await loadDetails()).ProvinceFacts);
export const SeatNote = deferredComponent(async () => (await loadDetails()).SeatNote);
export const SubmittedNotice = deferredComponent(async () => (await loadDetails()).SubmittedNotice);
export const TargetDetails = deferredComponent(async () => (await loadDetails()).TargetDetails);
