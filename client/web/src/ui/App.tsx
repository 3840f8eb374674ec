import { useEffect, useLayoutEffect, useReducer } from "preact/hooks";
import { isAtTournamentTable } from "../net/evening";
import { send } from "../net/link";
import { closeSheet, onUpdate, openSheet, store, trouble, update } from "../store";
import { Gate } from "./Gate";
import { Lobby } from "./Lobby";
import { Play } from "./Play";
import { pageSize, Toast } from "./parts";
import { Replay } from "./Replay";
import { OpenSheet } from "./sheets";
import { Tournament } from "./Tournament";
import { WaitingRoom } from "./WaitingRoom";

const isBehindStandings = () => store.standings && isAtTournamentTable();

function Screen() {
  const { gate, table, scene, replay, tournament } = store;
  if (gate) return <Gate key={gate} />;
  if (table && !isBehindStandings()) {
    return scene ? (
      <Play key={table.match} table={table} scene={scene} />
    ) : (
      <WaitingRoom key={table.match} table={table} />
    );
  }
  if (replay) return <Replay key={replay.id} {...replay} />;
  return tournament ? <Tournament key={tournament.code} {...tournament} /> : <Lobby />;
}

// Back goes up one level. At a table it only offers to leave.
function goBack() {
  if (history.state?.isInner || location.hash) return;
  if (store.sheet) closeSheet();
  else if (store.table && !isBehindStandings()) openSheet({ kind: "menu" });
  else update({ replay: undefined });
}

export function App() {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    onUpdate(redraw);
    addEventListener("popstate", goBack);
  }, []);
  useEffect(() => {
    const isInner = !store.gate && (store.sheet || store.table || store.replay);
    if (isInner && !history.state?.isInner) history.pushState({ isInner: true }, "");
  });
  // Nobody needs the lobby's news in the middle of a game.
  const count = store.scene && !isBehindStandings() && store.sheet?.kind !== "lobby" ? 0 : pageSize;
  useEffect(() => {
    if (!store.online) return;
    send({ type: "people", count });
    send({ type: "tournaments", count });
  }, [store.online, count]);

  return (
    <>
      <Screen />
      <output class="trouble">{trouble() && <span>{trouble()}</span>}</output>
      {store.sheet ? <OpenSheet key={store.sheet.kind} sheet={store.sheet} /> : <Toast />}
    </>
  );
}
