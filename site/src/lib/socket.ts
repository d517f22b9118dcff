import { getBackoffMs } from "./http";

interface Listener<Message> {
  /** Runs on every connection. Messages sent while disconnected are lost, so resynchronize here. */
  onOpen(): void;
  onMessage(message: Message): void;
  onDisconnect?(): void;
}

/** Opens a WebSocket that reconnects with backoff, or immediately on an `online` or `visibilitychange` event. */
export function openSocket<Message>(path: string, listener: Listener<Message>) {
  const abortController = new AbortController();
  let socket: WebSocket;
  let failureCount = 0;
  let retryTimer = 0;

  function connect() {
    clearTimeout(retryTimer);
    if (socket?.readyState <= WebSocket.OPEN) return;
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.onopen = listener.onOpen;
    socket.onmessage = ({ data }) => {
      failureCount = 0;
      listener.onMessage(JSON.parse(data));
    };
    socket.onclose = reconnect;
  }

  function disconnect() {
    clearTimeout(retryTimer);
    socket.onclose = null;
    socket.close();
  }

  function reconnect() {
    disconnect();
    listener.onDisconnect?.();
    retryTimer = setTimeout(connect, getBackoffMs(failureCount++));
  }

  addEventListener("online", connect, { signal: abortController.signal });
  addEventListener("offline", reconnect, { signal: abortController.signal });
  document.addEventListener("visibilitychange", connect, { signal: abortController.signal });
  connect();
  return {
    reconnect,
    /** Discards `message` if the socket is not open. */
    send(message: object) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
    close() {
      abortController.abort();
      disconnect();
    },
  };
}
