import type { Schemas } from "./api";
import { openSocket } from "./socket";

export type SeatUpdate = Omit<Schemas["ActionResponse"], "seat" | "wars">;

export interface UpdateMessage {
  /** Set on a heartbeat acknowledgment. */
  watching?: string;
  /** On an acknowledgment: the number of private messages in the user's mailbox, unless it is empty. */
  message_count?: number;
  /** The first acknowledgment since the socket opened or the tab became visible: updates may have been missed. */
  resumed?: boolean;
  war?: string;
  version?: number;
  pointer?: Schemas["PublicWar"];
  checkmarks?: Schemas["SubmissionStatus"];
  /** Sent to a seat just before the update that announces the same step. */
  seat_update?: SeatUpdate;
  private?: number;
  /** With `private`: the salt of the secret action, if the user's seat sent it. */
  salt?: string;
  talk?: number;
  last_said?: Schemas["PublicChat"];
  /** Sent only to the players whose private messages have changed. */
  messages?: "added" | "read" | "changed";
  lobby?: number;
  /** The section of a club that changed. */
  club?: string;
}

/** Twice this must be less than CloudFront's ten-minute WebSocket idle timeout. */
const HEARTBEAT_INTERVAL_MS = 270_000;
/** A connection can drop without a close event, as when a phone changes network. Only this timeout detects that. */
const ACK_TIMEOUT_MS = 10_000;

/** Subscribes to `topic`: a war ID or "lobby". */
export function subscribe(topic: string, onMessage: (update: UpdateMessage) => void, onDisconnect?: () => void) {
  let heartbeatTimer = 0;
  let ackTimer = 0;
  let hasReceivedMessage = false;
  let isResuming = false;

  function expectUpdate() {
    clearTimeout(ackTimer);
    ackTimer = setTimeout(socket.reconnect, ACK_TIMEOUT_MS);
  }

  function sendHeartbeat() {
    // A hidden tab's timers are throttled, so it always requests an acknowledgment.
    const needsAck = isResuming || document.hidden || !hasReceivedMessage;
    hasReceivedMessage = false;
    socket.send({ watch: topic, visible: !document.hidden, answer: needsAck });
    clearTimeout(heartbeatTimer);
    heartbeatTimer = setTimeout(sendHeartbeat, HEARTBEAT_INTERVAL_MS);
    if (needsAck) expectUpdate();
  }

  function handleVisibilityChange() {
    isResuming ||= !document.hidden;
    // A page that is being closed also becomes hidden, but runs no timer. Its disconnection suffices.
    clearTimeout(heartbeatTimer);
    heartbeatTimer = setTimeout(sendHeartbeat);
  }

  const socket = openSocket<UpdateMessage>("/ws", {
    onOpen() {
      isResuming = true;
      sendHeartbeat();
    },
    onMessage(update) {
      clearTimeout(ackTimer);
      hasReceivedMessage = true;
      const resumed = isResuming && !!update.watching;
      if (resumed) isResuming = false;
      onMessage({ ...update, resumed });
    },
    onDisconnect,
  });
  document.addEventListener("visibilitychange", handleVisibilityChange);
  return {
    /** Call before a request that causes a broadcast. The socket reconnects if no message arrives in time. */
    expectUpdate,
    unsubscribe() {
      clearTimeout(heartbeatTimer);
      clearTimeout(ackTimer);
      document.removeEventListener("visibilitychange", handleVisibilityChange);
      socket.close();
    },
  };
}
