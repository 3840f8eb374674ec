import { useRef, useState } from "preact/hooks";
import { PlayerName } from "../games/parts";
import type { Reply, SeatInfo } from "../messages";
import { fillWithBots, isHost, request } from "../net/tables";
import { gameTitle, openSheet, store, toast } from "../store";
import { ChatButton } from "./Chat";
import { useAfter, useShortcuts } from "./hooks";
import { botLevels } from "./NewTable";
import { People } from "./People";
import { Button, Chips, Heading, IconButton, Poster, SeatMark, terms } from "./parts";

const isFree = ({ presence }: SeatInfo) => presence === "open" || presence === "reserved";
const isCrowd = () => (store.table?.seats.length ?? 0) > 4;

export function watching({ watchers, spectators = [] }: Reply<"table">) {
  const more = watchers - spectators.length;
  if (spectators.length === 0) return `${watchers} watching`;
  return `${[...spectators, ...(more > 0 ? [`${more} more`] : [])].join(", ")} watching`;
}

export function Spectators(table: Reply<"table">) {
  return table.watchers > 0 ? <p class="ui-quiet">{watching(table)}</p> : null;
}

export function TableLink({ match }: { match: string }) {
  const input = useRef<HTMLInputElement>(null);
  const copy = () => {
    input.current?.select();
    // A page on plain HTTP has no navigator.clipboard.
    if (document.execCommand("copy")) toast("Link copied.");
  };
  const link = new URL(`#t=${match}`, location.href).href;
  return (
    <div class="ui-row">
      <input ref={input} class="ui-field ui-grow" aria-label="Table link" readOnly value={link} />
      <Button onClick={copy}>Copy link</Button>
    </div>
  );
}

function SeatRow({ info, seat, level }: { info: SeatInfo; seat: number; level: number }) {
  const isOpen = info.presence === "open";
  const isOurs = seat === store.seat;
  const remove = () =>
    info.bot || isFree(info)
      ? request({ type: "remove", seat })
      : openSheet({ kind: "remove", seat });
  const notes = [
    isOurs && "you",
    info.name === store.table?.host && "host",
    info.bot && `${info.level ?? ""} bot`,
    info.presence === "reserved" && "not here yet",
    info.presence === "away" && "away",
  ];
  return (
    <li class={isOpen ? "ui-card ui-vacant" : "ui-card"}>
      <SeatMark seat={seat} />
      <div class="ui-grow">
        <b>{isOpen ? "Free seat" : <PlayerName name={info.name} />}</b>
        <div class="ui-quiet">{!isOpen && notes.filter(Boolean).join(" · ")}</div>
      </div>
      {isHost() && isOpen && (
        <Button
          label="Add a bot"
          onClick={() => request({ type: "add_bot", seat, level: botLevels[level] })}
        >
          {isCrowd() ? "+" : "Add a bot"}
        </Button>
      )}
      {isHost() && !isOpen && !isOurs && (
        <IconButton icon="close" label={`Remove ${info.name}`} onClick={remove} />
      )}
    </li>
  );
}

export function WaitingRoom({ table }: { table: Reply<"table"> }) {
  const [level, setLevel] = useState(botLevels.indexOf("normal"));
  const { match, seats } = table;
  const missing = seats.filter(isFree).length;
  const hasOpenSeat = seats.some(({ presence }) => presence === "open");
  const ready = isHost() ? "Everybody is here." : `Waiting for ${table.host} to start.`;
  const offersBot = useAfter(8000) && table.starts_itself && hasOpenSeat && isHost();
  useShortcuts({ Escape: () => openSheet({ kind: "menu" }), t: () => openSheet({ kind: "chat" }) });
  return (
    <main class={`page room ui-stack ${isCrowd() ? "room-crowd" : ""}`}>
      <header class="ui-row">
        <Heading>{gameTitle(table.game)}</Heading>
        <ChatButton />
        <IconButton icon="menu" label="Menu" onClick={() => openSheet({ kind: "menu" })} />
      </header>
      <div class="ui-row">
        <Poster game={table.game} />
        <div class="ui-grow">
          <h2 class="room-code">
            <span class="ui-quiet">Table</span> {match}
          </h2>
          <p class="ui-quiet">{terms(table)}</p>
          <Spectators {...table} />
        </div>
      </div>
      <TableLink match={match} />
      <ul class="ui-list room-seats">
        {seats.map((info, seat) => (
          <SeatRow key={`${seat} ${info.name}`} info={info} seat={seat} level={level} />
        ))}
      </ul>
      {isHost() && hasOpenSeat && (
        <Chips label="Bot level" values={botLevels} chosen={level} choose={setLevel} />
      )}
      {hasOpenSeat && store.seat !== null && <People />}
      <output class="ui-quiet">
        {offersBot ? "Nobody has come yet." : missing > 0 ? `Waiting for ${missing} more.` : ready}
      </output>
      <footer class="ui-actions dock">
        <Button onClick={() => request({ type: "quit" })}>Leave</Button>
        {store.seat === null && hasOpenSeat && (
          <Button onClick={() => request({ type: "join", match })}>Take a seat</Button>
        )}
        {offersBot && (
          <Button
            look="primary"
            onClick={() => request({ type: "add_bot", level: botLevels[level] })}
          >
            Play a bot
          </Button>
        )}
        {isHost() && hasOpenSeat && seats.length > 2 && (
          <Button onClick={() => fillWithBots(table, botLevels[level])}>Fill with bots</Button>
        )}
        {isHost() && !table.starts_itself && (
          <Button look="primary" disabled={missing > 0} onClick={() => request({ type: "start" })}>
            Start
          </Button>
        )}
      </footer>
    </main>
  );
}
