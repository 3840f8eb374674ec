import { isAtTournamentTable, showStandings } from "../net/evening";
import { isOut } from "../net/play";
import { isHost, request } from "../net/tables";
import { closeSheet, gameRow, openSheet, store, update } from "../store";
import { Button, Dialog } from "./parts";
import { askToWithdraw } from "./Tournament";
import { Spectators, TableLink } from "./WaitingRoom";

const isInPlay = () => store.table?.phase === "playing" && !store.scene?.state.result;
const wouldForfeit = () => isInPlay() && store.seat !== null && !isOut();

export function askToLeave() {
  if (wouldForfeit()) openSheet({ kind: "quit" });
  else if (isAtTournamentTable()) showStandings("kept");
  else request({ type: "quit" });
}

export function SoundButton() {
  const toggle = () => {
    localStorage.silent = !store.silent;
    update({ silent: !store.silent });
  };
  return <Button onClick={toggle}>{store.silent ? "Sound is off" : "Sound is on"}</Button>;
}

interface Question {
  title: string;
  text: string;
  yes: string;
  does(): void;
}

export function Confirm(props: Question) {
  const agree = () => {
    props.does();
    closeSheet();
  };
  return (
    <Dialog title={props.title}>
      <p>{props.text}</p>
      <footer class="ui-actions">
        <Button onClick={closeSheet}>Cancel</Button>
        <Button look={props.yes === "Save" ? "primary" : "danger"} onClick={agree}>
          {props.yes}
        </Button>
      </footer>
    </Dialog>
  );
}

export function Menu() {
  const { table } = store;
  if (!table) return null;
  const game = gameRow(table.game);
  const hostsPlay = isHost() && isInPlay();
  return (
    <Dialog title={`Table ${table.match}`}>
      <TableLink match={table.match} />
      <Spectators {...table} />
      {game && <Button onClick={() => openSheet({ kind: "rules", game })}>Rules</Button>}
      {store.tournament && (
        <Button onClick={() => openSheet({ kind: "lobby" })}>Lobby chat and people</Button>
      )}
      <SoundButton />
      {hostsPlay && game?.can_save && (
        <Button onClick={() => openSheet({ kind: "save" })}>Save for later</Button>
      )}
      {table.seats.map(
        ({ name, presence }, seat) =>
          hostsPlay &&
          presence === "away" && (
            <Button key={name} onClick={() => openSheet({ kind: "remove", seat })}>
              Remove {name}
            </Button>
          ),
      )}
      {(hostsPlay || (isInPlay() && isAtTournamentTable() && store.tournament?.you.organises)) && (
        <Button onClick={() => openSheet({ kind: "end" })}>End the game for all</Button>
      )}
      <Button look="danger" onClick={askToLeave}>
        {wouldForfeit() ? "Quit the game" : "Leave the table"}
      </Button>
      {isAtTournamentTable() && store.seat !== null && store.tournament?.phase === "running" && (
        <Button look="danger" onClick={askToWithdraw}>
          Leave the tournament
        </Button>
      )}
    </Dialog>
  );
}
