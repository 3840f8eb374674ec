import { useEffect, useRef } from "preact/hooks";
import { isOurTurn } from "../net/play";
import { request } from "../net/tables";
import { type ChatLine, openSheet, store, update } from "../store";
import { Button, colourOf, Dialog, Icon } from "./parts";

export function ChatButton() {
  const { unread } = store;
  return (
    <Button
      look="round"
      label={unread > 0 ? `Chat, ${unread} unread` : "Chat"}
      onClick={() => openSheet({ kind: "chat" })}
    >
      <Icon name="chat" />
      {unread > 0 && <span class="ui-badge">{unread}</span>}
    </Button>
  );
}

function ChatBox({ type, lines }: { type: "chat" | "lobby_chat"; lines: ChatLine[] }) {
  const input = useRef<HTMLInputElement>(null);
  const log = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (type === "chat") input.current?.focus();
  }, []);
  useEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [lines]);
  const submit = (event: Event) => {
    event.preventDefault();
    if (!input.current?.value.trim()) return;
    request({ type, text: input.current.value });
    if (store.online) input.current.value = "";
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div ref={log} class="chat-log" role="log" aria-label="Messages" tabIndex={0}>
        {lines.length === 0 && <p class="ui-quiet">Nobody has said anything yet.</p>}
        {lines.map(({ id, from, seat, text }) => (
          <p key={id}>
            <bdi
              style={{
                color: seat === null ? "var(--muted)" : `var(--seat-${seat ?? colourOf(from)})`,
              }}
            >
              {from}
              {seat === null && " (watching)"}
            </bdi>{" "}
            <span dir="auto">{text}</span>
          </p>
        ))}
      </div>
      <form class="ui-row" onSubmit={submit}>
        <input
          ref={input}
          class="ui-field ui-grow"
          aria-label="Message"
          maxLength={300}
          autocomplete="off"
          enterkeyhint="send"
        />
        <button type="submit" class="ui-button ui-primary">
          Send
        </button>
      </form>
    </>
  );
}

export function Chat() {
  useEffect(() => update({ unread: 0, toast: "" }), []);
  return (
    <Dialog title={isOurTurn() ? "Chat · your turn!" : "Chat"}>
      <ChatBox type="chat" lines={store.chat} />
    </Dialog>
  );
}

export function LobbyChat() {
  return (
    <>
      <h2>Lobby chat</h2>
      <ChatBox type="lobby_chat" lines={store.lobbyChat} />
    </>
  );
}
