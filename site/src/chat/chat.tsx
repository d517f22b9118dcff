import { useEffect, useRef, useState } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { readStorage, writeStorage } from "../lib/storage";
import type { UpdateMessage } from "../lib/subscription";
import { ConversationList, listConversations } from "./conversations";
import { type PrefetchedPage, useInbox } from "./inbox";
import { useMutes } from "./mutes";
import { PrivateChat } from "./private-chat";
import { PublicChat } from "./public-chat";
import "./chat.lazy.css";

const MARCO_FOLDED_KEY = "marco-folded";

interface Props {
  war: Schemas["PublicWar"];
  seat: number | null;
  /** Changes whenever a socket message indicates that there may be new public or private messages. */
  chatUpdate: UpdateMessage;
  prefetched?: PrefetchedPage;
  isVisible: boolean;
  onUnread?(count: number): void;
}

/** Returns `update` if `isRelevant`, and otherwise the last one that was. */
function useRelevantUpdate(update: UpdateMessage, isRelevant: boolean) {
  const latest = useRef<UpdateMessage>({});
  if (isRelevant) latest.current = update;
  return latest.current;
}

/** The table talk and the user's private conversations, of which one is shown at a time. */
export function Chat({ war, seat, chatUpdate, prefetched, isVisible, onUnread }: Props) {
  const hasPrivateMessages =
    seat !== null &&
    war.step >= 0 &&
    (!!war.seats[seat]?.relay ||
      (!!war.terms.private_messages && war.seats.some(({ bot }, index) => !bot && index !== seat)));
  const mutes = useMutes(prefetched);
  const publicUpdate = useRelevantUpdate(chatUpdate, !chatUpdate.messages);
  const privateUpdate = useRelevantUpdate(chatUpdate, !!(chatUpdate.messages || chatUpdate.resumed));
  const inbox = useInbox(war.id, hasPrivateMessages, privateUpdate, mutes.mutedIds.join(), prefetched);
  /** The seats of the open private conversation. Empty for the table talk. */
  const [selectedSeats, setSelectedSeats] = useState<number[]>([]);
  const [publicUnreadCount, setPublicUnreadCount] = useState(0);
  const [isMarcoFolded, setIsMarcoFolded] = useState(() => !!readStorage(MARCO_FOLDED_KEY));
  const isPrivate = hasPrivateMessages && selectedSeats.length > 0;

  const unreadCount = publicUnreadCount + inbox.unread.length;
  useEffect(() => onUnread?.(unreadCount), [unreadCount]);

  function toggleMarco() {
    writeStorage(MARCO_FOLDED_KEY, !isMarcoFolded || null);
    setIsMarcoFolded(!isMarcoFolded);
  }

  return (
    <div class="chat">
      <div class="chat-conversations" data-repeatable>
        {hasPrivateMessages && (
          <ConversationList
            war={war}
            seat={seat}
            conversations={listConversations(war, seat, inbox, selectedSeats)}
            publicUnreadCount={publicUnreadCount}
            selectedSeats={selectedSeats}
            onSelect={setSelectedSeats}
          />
        )}
        <button type="button" class="small quiet marco-toggle" hidden={isPrivate} onClick={toggleMarco}>
          {isMarcoFolded ? "Unfold Marco" : "Fold Marco"}
        </button>
      </div>
      <PublicChat
        {...{ war, seat, mutes, isMarcoFolded }}
        chatUpdate={publicUpdate}
        isVisible={isVisible && !isPrivate}
        isHidden={isPrivate}
        onUnread={setPublicUnreadCount}
      />
      {hasPrivateMessages && <PrivateChat {...{ war, seat, inbox, mutes, isVisible }} recipients={selectedSeats} />}
    </div>
  );
}
