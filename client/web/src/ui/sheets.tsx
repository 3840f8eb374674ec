import { request } from "../net/tables";
import { type Sheet, store } from "../store";
import { Chat } from "./Chat";
import { Confirm, Menu } from "./Menu";
import { NewTable } from "./NewTable";
import { Player } from "./Player";
import { Dialog } from "./parts";
import { History, Leaderboards } from "./Records";
import { Load, Saved } from "./Saves";
import { Company, Manage } from "./Tournament";
import { NewTournament, Tournaments } from "./Tournaments";
import { AddDevice, You } from "./You";

const plain = {
  menu: Menu,
  chat: Chat,
  saved: Saved,
  load: Load,
  leaderboards: Leaderboards,
  history: History,
  device: AddDevice,
  you: You,
  tournaments: Tournaments,
  organise: NewTournament,
  manage: Manage,
  lobby: () => (
    <Dialog title="Lobby">
      <Company />
    </Dialog>
  ),
};

const questions = {
  quit: { title: "Quit the game?", text: "You give up your seat, and cannot win.", yes: "Quit" },
  end: {
    title: "End the game for all?",
    text: "Nobody wins, and it counts against you alone.",
    yes: "End the game",
  },
  save: {
    title: "Save for later?",
    text: "The table closes, and every player can load the game again.",
    yes: "Save",
  },
};

export function OpenSheet({ sheet }: { sheet: Sheet }) {
  switch (sheet.kind) {
    case "create":
      return <NewTable game={sheet.game} />;
    case "rules":
      return (
        <Dialog title={`${sheet.game.title}: rules`}>
          <p class="ui-prose">{sheet.game.rules}</p>
        </Dialog>
      );
    case "remove":
      return (
        <Confirm
          title={`Remove ${store.table?.seats[sheet.seat]?.name}?`}
          text="They cannot come back to this table."
          yes="Remove"
          does={() => request({ type: "remove", seat: sheet.seat })}
        />
      );
    case "quit":
    case "end":
    case "save": {
      const type = sheet.kind;
      return <Confirm {...questions[sheet.kind]} does={() => request({ type })} />;
    }
    case "player":
      return <Player {...sheet} />;
    case "confirm":
      return <Confirm {...sheet} />;
    default: {
      const Content = plain[sheet.kind];
      return <Content />;
    }
  }
}
