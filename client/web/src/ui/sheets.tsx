import { type Sheet, store } from "../store";
import { Chat } from "./Chat";
import { Confirm, Menu } from "./Menu";
import { NewTable } from "./NewTable";
import { Dialog } from "./parts";
import { History, Leaderboards } from "./Records";
import { Load, Saved } from "./Saves";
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
          does={{ type: "remove", seat: sheet.seat }}
        />
      );
    case "quit":
    case "end":
    case "save":
      return <Confirm {...questions[sheet.kind]} does={{ type: sheet.kind }} />;
    default: {
      const Content = plain[sheet.kind];
      return <Content />;
    }
  }
}
