import "../../../chat/chat.lazy.css";
import { useEffect, useState } from "preact/hooks";
import { Composer } from "../../../chat/composer";
import type { ChatMessage, Participant } from "../../../chat/history";
import { Message, PendingMessage } from "../../../chat/message";
import { useMutes } from "../../../chat/mutes";
import { useOutbox } from "../../../chat/outbox";
import { useAutoScroll } from "../../../chat/use-auto-scroll";
import { callApi } from "../../../lib/api";
import { ErrorMessage, useAsyncAction } from "../../../lib/async-action";
import { readStorage, writeStorage } from "../../../lib/storage";
import { LoadError } from "../components";
import { fetchAllMembers } from "../members";
import { useResource } from "../use-resource";
import type { ClubProps } from "./types";

/** Returns the last `pageCount` pages. `participants` is a sparse array, indexed by member number. */
async function fetchMessages(path: ClubProps["path"], pageCount: number) {
  const messages: ChatMessage[] = [];
  const participants: Participant[] = [];
  for (let page = 0; page < pageCount && messages[0]?.number !== 0; page++) {
    const query = messages[0] && { before: `${messages[0].number}` };
    const { lines, cast } = await callApi("get", "/api/clubs/{club_id}/talk", { path, query });
    messages.unshift(...(lines as ChatMessage[]));
    Object.assign(participants, cast);
  }
  return { messages, participants };
}

interface Props extends ClubProps {
  /** Changes whenever the chat may have been shown or hidden. */
  visibilityKey: string;
  onUnread(count: number): void;
}

export function Talk({ club, path, revisions, visibilityKey, onUnread }: Props) {
  const [pageCount, setPageCount] = useState(1);
  const [hasTyped, setHasTyped] = useState(false);
  const { value, error, reload } = useResource(() => fetchMessages(path, pageCount), [revisions.talk, pageCount]);
  const needsAllMembers = hasTyped && club.members.length < club.member_count;
  const { value: allMembers } = useResource(
    async () => (needsAllMembers ? fetchAllMembers(club.club) : undefined),
    [needsAllMembers],
  );
  const { messages = [], participants = [] } = value ?? {};
  const { mutedIds, setMute } = useMutes();
  const { errorMessage, runAction } = useAsyncAction();
  const { logRef, measureScroll, scrollToEnd } = useAutoScroll(messages[0]?.number);

  const ownNumber = club.you?.number ?? -1;
  const isMuted = (participant?: Participant) => mutedIds.includes(participant?.player ?? "");
  const visibleMessages = messages.filter(({ author }) => !isMuted(participants[author ?? -1]));
  const lastNumber = messages.at(-1)?.number ?? -1;
  const ownMessages = messages
    .filter(({ author }) => author === ownNumber)
    .map(({ number = 0, words }) => ({
      number,
      text: words.map((word) => (typeof word === "string" ? word : `@${participants[word]?.name}`)).join(""),
    }));
  const outbox = useOutbox(`club-outbox:${club.club}`, ownMessages, lastNumber, async ({ text, salt: key }) => {
    const { line } = await callApi("post", "/api/clubs/{club_id}/talk", {
      path,
      body: { text, key },
      idempotent: true,
    });
    reload();
    return line;
  });

  useEffect(() => {
    const key = `club-read:${club.club}`;
    if (logRef.current?.offsetParent && lastNumber >= 0) writeStorage(key, lastNumber);
    const lastReadNumber = readStorage<number>(key) ?? -1;
    onUnread(
      visibleMessages.filter(({ number = 0, author }) => number > lastReadNumber && author !== ownNumber).length,
    );
  }, [visibilityKey, lastNumber, mutedIds]);

  function sendMessage(text: string) {
    scrollToEnd();
    outbox.sendMessage(text);
  }

  const removeMessage = (line: number) =>
    callApi("delete", "/api/clubs/{club_id}/talk/{line}", { path: { ...path, line }, idempotent: true }).then(reload);
  const reportMessage = (line: number, reason: string) =>
    callApi("post", "/api/clubs/{club_id}/talk/{line}/report", { path: { ...path, line }, body: { reason } });

  return (
    <div class="chat" onInput={() => setHasTyped(true)}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div class="chat-log" role="log" aria-label="Club talk" tabIndex={0} ref={logRef} onScroll={measureScroll}>
        {value && !messages.length && <p class="muted">Nothing said yet. Only members can read this.</p>}
        {!!messages[0]?.number && (
          <button type="button" class="small quiet" onClick={() => setPageCount(pageCount + 1)}>
            Earlier lines
          </button>
        )}
        {visibleMessages.map((message) => (
          <Message
            key={message.number}
            warId=""
            message={message}
            participants={participants}
            ownIndex={ownNumber}
            onMute={(player) => setMute(player, true)}
            onReport={(reason) => reportMessage(message.number ?? 0, reason)}
            onRemove={club.you?.role === "member" ? undefined : () => removeMessage(message.number ?? 0)}
          />
        ))}
        {outbox.unsent.map((message) => (
          <PendingMessage
            key={message.salt}
            message={message}
            author={club.you ?? undefined}
            onRetry={() => outbox.retryMessage(message)}
            onDiscard={() => outbox.discardMessage(message)}
          />
        ))}
      </div>
      <LoadError error={error} />
      <ErrorMessage>{errorMessage}</ErrorMessage>
      {participants.filter(isMuted).map(({ name, player }) => (
        <button type="button" class="small quiet" onClick={() => runAction(() => setMute(player ?? "", false))}>
          Unmute <bdi>{name}</bdi>
        </button>
      ))}
      <Composer
        draftKey={`club-draft:${club.club}:${club.you?.player}`}
        generals={(allMembers ?? club.members)
          .filter(({ number }) => number !== ownNumber)
          .map(({ name, player }) => ({ name, player, seat: null }))}
        onSend={sendMessage}
      />
    </div>
  );
}
