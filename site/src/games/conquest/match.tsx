import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { readEmbeddedJson } from "../../lib/dom";
import { lazyComponent } from "../../lib/lazy-component";
import { DomHost } from "../../map/dom-host";
import { getSeatDraft } from "../../match/draft";
import { Layout } from "../../match/layout";
import type { MatchStore } from "../../match/store";
import { TurnActions } from "./action-bar";
import { SeatNote, SubmittedNotice } from "./deferred";
import { formatOrder } from "./labels";
import { createDragHandlers, createMap } from "./map-setup";
import { buildMapState, buildProvinceDisplays } from "./map-state";
import { listTargetOptions } from "./options";
import { OrderForm } from "./order-form";
import { OrdersPanel } from "./orders-panel";
import { NewsSummary } from "./status-bar";
import type { BoardContext, Conquest, Glossary, Order } from "./types";
import { useDraft } from "./use-draft";
import { useTargetSelection } from "./use-target-selection";

const News = lazyComponent(async () => (await import("./news")).News);
const ProvinceList = lazyComponent(async () => (await import("./province-list")).ProvinceList);
const History = lazyComponent(async () => (await import("./history")).History);

const GLOSSARY = readEmbeddedJson<Glossary>("glossary");

export function Match({ match, board }: { match: MatchStore<Conquest>; board: HTMLElement }) {
  const { war, view, seat, replayStep, playbackFrame, isAwaited, submittedOrders, getSeatName, getSide } = match;
  const map = useMemo(() => createMap(board, match), []);
  const weather = replayStep ? null : war.weather;
  const boardContext: BoardContext = {
    view,
    weather,
    glossary: GLOSSARY,
    names: map.names,
    seat,
    getSeatName,
    getSide,
  };
  const draftState = useDraft({
    draft: getSeatDraft(match),
    turn: war.turn,
    cacheKey: JSON.stringify([war.step, war.weather, match.ownSeat?.bonuses]),
    fetchChoices: isAwaited ? (orders) => match.fetchChoices(orders, true) : null,
  });
  const selection = useTargetSelection(boardContext, draftState.options);
  const context = { boardContext, draftState, selection };
  match.playbackBoard = map;
  const [tab, setTab] = useState("");
  const isLive = war.status === "live";

  function selectAndShowPanel(choose: (id?: string) => void, id?: string) {
    choose(id);
    setTab(isLive ? "Orders" : "Provinces");
  }
  const pickProvince = (id: string) => selectAndShowPanel(selection.selectProvince, id);

  useEffect(() => map.viewport.centerView(), [seat]);
  useEffect(() => {
    const attackOptions = listTargetOptions(draftState.options, selection.source).filter(
      ({ offer }) => offer.type === "attack",
    );
    const targets = selection.target ? [selection.target] : attackOptions.map(({ target }) => target?.to);
    map.revealLocations([selection.source, ...targets].flatMap((id) => id ?? []));
  }, [selection.source, selection.target]);
  useLayoutEffect(() => {
    const dragOptions = playbackFrame || replayStep ? [] : draftState.options;
    map.orderDrag = createDragHandlers(map, dragOptions, selection, selectAndShowPanel);
    if (playbackFrame)
      return map.renderState({
        provinces: buildProvinceDisplays({ view: playbackFrame.view, weather: null }),
        arrows: [],
      });
    if (replayStep) return;
    map.onTap = (id) => selectAndShowPanel(selection.handleTap, id);
    map.renderState(
      buildMapState(
        boardContext,
        submittedOrders ?? (isAwaited ? draftState.orders : []),
        draftState,
        selection,
        (isLive && match.draftSync?.current?.allies) || [],
      ),
    );
  });
  document.onkeydown = ({ key }) => void (key === "Escape" && selection.selectProvince());

  return (
    <Layout
      match={match}
      tabs={[tab, setTab]}
      leadWithDispatch={isLive && !selection.source && !selection.target && !(isAwaited && draftState.orders.length)}
      statusBar={
        isLive && (
          <NewsSummary
            boardContext={{ ...boardContext, weather: war.weather }}
            war={war}
            onOpen={() => setTab("News")}
          />
        )
      }
      board={<DomHost element={board} />}
      panels={{
        Orders: <OrdersPanel match={match} context={context} />,
        News: <News boardContext={boardContext} match={match} draftOrders={draftState.orders} onPick={pickProvince} />,
        Provinces: (
          <>
            {!isLive && <OrderForm context={context} isOpen={false} />}
            <ProvinceList boardContext={boardContext} match={match} onPick={pickProvince} />
          </>
        ),
      }}
      draft={{
        draft: draftState.draft,
        isOpen: isAwaited,
        getOrders: () => draftState.draft.items,
        setOrders: draftState.setOrders,
        formatOrder: (order: Order) => formatOrder(boardContext, order) + (order.count ? ` ×${order.count}` : ""),
      }}
      actionBar={
        isAwaited ? (
          <TurnActions key={war.turn} match={match} context={context} />
        ) : (
          isLive && submittedOrders && <SubmittedNotice match={match} />
        )
      }
      history={
        replayStep && (
          <History
            key={replayStep.number}
            warId={match.host ? null : war.id}
            step={replayStep}
            boardContext={boardContext}
            map={playbackFrame ? null : map}
          />
        )
      }
      seatNote={(seatIndex) => <SeatNote match={match} seat={seatIndex} />}
    />
  );
}
