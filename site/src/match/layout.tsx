import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ErrorMessage } from "../lib/async-action";
import { deferredComponent, lazyComponent } from "../lib/lazy-component";
import type { DraftBinding } from "./draft-types";
import { Header } from "./header";
import { prefetchedPage } from "./prefetch";
import type { CustomResult } from "./result";
import { Seats } from "./seats";
import type { MatchStore } from "./store";

const Chat = lazyComponent(async () => (await import("../chat/chat")).Chat);
const TableNotices = deferredComponent(async () => (await import("./table-notices")).TableNotices);
const DraftStatus = deferredComponent(async () => (await import("./draft-status")).DraftStatus);
const DeadlineSwitch = deferredComponent(async () => (await import("./draft-status")).DeadlineSwitch);
const SheetHandle = deferredComponent(async () => (await import("./sheet-handle")).SheetHandle);
const Replay = lazyComponent(async () => (await import("./replay")).Replay);
const Result = lazyComponent(async () => (await import("./result")).Result);

/** From this width, the chat is displayed beside the board. Must match the breakpoint in layout.css. */
const WIDE_QUERY = matchMedia("(min-width: 1200px)");
/** Below this width, the panel is a sheet under the board. Must match the breakpoint in layout.css. */
const PHONE_QUERY = matchMedia("(width < 700px)");
const CHAT_LOAD_DELAY_MS = 1200;

interface Props {
  match: MatchStore;
  /** Fills a container of definite size. */
  board: ComponentChildren;
  /** A row above the board. */
  statusBar?: ComponentChildren;
  /** By tab name. The first is for giving orders, and is replaced by the result when the war ends. */
  panels: Record<string, ComponentChildren>;
  /** Always visible below the panel, for the button that ends the turn. */
  actionBar?: ComponentChildren;
  /** Connects the game's draft to the one that is saved on the server. */
  draft: DraftBinding;
  /** Content about `match.replayStep`, displayed below the replay slider. */
  history?: ComponentChildren;
  seatNote?: (seat: number) => ComponentChildren;
  /** For a game that ranks more than its seats. */
  result?: CustomResult;
  /** The latest headline goes above the first panel, not below it. */
  leadWithDispatch?: boolean;
  /** From `useState("")`, for a game that controls the selected tab. */
  tabs?: [string, (name: string) => void];
}

/** The page layout of a started war, for any game. */
export function Layout(props: Props) {
  const { match, board, statusBar, panels, actionBar, history, seatNote, result, leadWithDispatch, tabs } = props;
  const { war, host } = match;
  const chatTab = host?.panelName ?? "Talk";
  const chatTitle = host?.panelName ?? "Table talk";
  const ownTabs = useState("");
  const [selectedTab, selectTab] = tabs ?? ownTabs;
  match.selectTab = selectTab;
  const [isWide, setIsWide] = useState(WIDE_QUERY.matches);
  const [isPhone, setIsPhone] = useState(PHONE_QUERY.matches);
  const [isChatDelayOver, setIsChatDelayOver] = useState(false);
  const [unreadCount, setUnreadCount] = useState(0);
  useEffect(() => {
    const applyHash = () => location.hash === "#talk" && selectTab("Talk");
    applyHash();
    addEventListener("hashchange", applyHash);
    WIDE_QUERY.onchange = () => setIsWide(WIDE_QUERY.matches);
    PHONE_QUERY.onchange = () => setIsPhone(PHONE_QUERY.matches);
    setTimeout(setIsChatDelayOver, CHAT_LOAD_DELAY_MS, true);
  }, []);
  // When the war ends, the result replaces the history. The chat stays, because a message may be half typed.
  useEffect(() => void (selectedTab === "History" && selectTab("")), [war.status]);

  const entries = Object.entries(panels);
  if (war.status !== "live")
    entries[0] = [
      "Result",
      host?.renderResult(result?.scores) ?? <Result key="result" match={match} custom={result} />,
    ];
  entries.push([
    "History",
    <Replay key="replay" match={match}>
      {history}
    </Replay>,
  ]);
  if (!isWide) entries.push([chatTab, null]);
  const tabIndex = Math.max(
    0,
    entries.findIndex(([name]) => name === selectedTab),
  );
  const [tab, panel] = entries[tabIndex] ?? [];
  const isChatTab = tab === chatTab;
  const visibleActionBar = !isChatTab && tab !== "History" && actionBar;
  const nextWar = !isChatTab && !match.isAwaited && match.otherDueWars[0];
  const shouldLoadChat = useRef(false);
  shouldLoadChat.current ||= isChatTab || isChatDelayOver;
  const dispatchLink = tabIndex === 0 && war.dispatch && (
    <a class="dispatch-link" href={war.dispatch.path}>
      <span class="overline">Dispatch · {match.formatTurnName(war.dispatch.turn)}</span> {war.dispatch.headline}
    </a>
  );
  const deadlineSwitch = !host && match.isPlaying && props.draft.isOpen && <DeadlineSwitch match={match} />;

  function handleTabKeyDown({ key, currentTarget }: KeyboardEvent) {
    const nextIndex =
      (tabIndex + entries.length + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? Number.NaN)) % entries.length;
    if (!entries[nextIndex]) return;
    selectTab(entries[nextIndex][0]);
    ((currentTarget as Element).children[nextIndex] as HTMLElement).focus();
  }

  return (
    <div class={`match-layout${isChatTab ? " chat-open" : tab === "Result" ? " result-open" : ""}`}>
      {host ? host.renderHeader() : <Header match={match} />}
      <Seats match={match} note={seatNote} />
      <div class="status-bar">{statusBar}</div>
      <div class="board-area">
        {board}
        {match.playback?.renderOverlay()}
      </div>
      <div class="tabs" role="tablist" aria-label="Panels" onKeyDown={handleTabKeyDown}>
        {entries.map(([name]) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={name === tab}
            tabIndex={name === tab ? 0 : -1}
            onClick={() => selectTab(name)}
          >
            {name}
            {name === "Talk" && unreadCount > 0 && <span class="tag error">{unreadCount}</span>}
          </button>
        ))}
      </div>
      {isPhone && <SheetHandle />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div key={tab} class="panel stack" role="tabpanel" aria-label={tab} tabIndex={0} hidden={isChatTab}>
        {match.playback?.renderCard()}
        {host
          ? host.renderNotices(props.draft, tab, selectTab)
          : war.status === "live" && <TableNotices match={match} />}
        {leadWithDispatch && dispatchLink}
        {panel}
        {isPhone && tabIndex === 0 && deadlineSwitch}
        {!leadWithDispatch && dispatchLink}
      </div>
      <div class="action-bar" hidden={!match.actions.error && !visibleActionBar && !nextWar}>
        <ErrorMessage>{match.actions.error}</ErrorMessage>
        {!host && match.isPlaying && <DraftStatus match={match} binding={props.draft} />}
        {!isPhone && deadlineSwitch}
        {visibleActionBar}
        {nextWar && (
          <a class="button next-war" href={`/wars/${nextWar.id}/`}>
            Next war: <bdi>{nextWar.name}</bdi> ›
          </a>
        )}
      </div>
      <section class="chat-panel" aria-label={chatTitle} hidden={!isWide && !isChatTab}>
        <h2 class="overline">{chatTitle}</h2>
        {host?.renderPanel() ?? (
          <div>
            {shouldLoadChat.current && (
              <Chat
                war={war}
                seat={match.seat}
                chatUpdate={match.chatUpdate}
                prefetched={prefetchedPage}
                isVisible={isWide || isChatTab}
                onUnread={setUnreadCount}
              />
            )}
          </div>
        )}
      </section>
    </div>
  );
}
