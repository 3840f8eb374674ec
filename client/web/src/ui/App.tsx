import { useEffect, useLayoutEffect, useReducer } from "preact/hooks";
import { closeSheet, onUpdate, openSheet, store, update } from "../store";
import { Gate } from "./Gate";
import { Lobby } from "./Lobby";
import { Play } from "./Play";
import { Toast } from "./parts";
import { Replay } from "./Replay";
import { OpenSheet } from "./sheets";
import { WaitingRoom } from "./WaitingRoom";

function Screen() {
  const { gate, table, scene, replay } = store;
  if (gate) return <Gate key={gate} />;
  if (table && scene) return <Play key={table.match} table={table} scene={scene} />;
  if (table) return <WaitingRoom table={table} />;
  if (replay) return <Replay key={replay.id} replay={replay} />;
  return <Lobby />;
}

// Back goes up one level. At a table it only offers to leave.
function goBack() {
  if (history.state?.isInner || location.hash) return;
  if (store.sheet) closeSheet();
  else if (store.table) openSheet({ kind: "menu" });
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
  const trouble = store.notice || (store.online || store.gate ? "" : "Reconnecting…");
  return (
    <>
      <Screen />
      <output class="trouble">{trouble && <span>{trouble}</span>}</output>
      {store.sheet ? <OpenSheet key={store.sheet.kind} sheet={store.sheet} /> : <Toast />}
    </>
  );
}
