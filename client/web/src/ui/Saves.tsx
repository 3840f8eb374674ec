import type { Reply } from "../messages";
import { csvAddress } from "../net/evening";
import { request } from "../net/tables";
import { store, toast } from "../store";
import { useAnswer } from "./hooks";
import { Button, Dialog, when } from "./parts";

const longestLine = 64 * 1024;

function Download({ save }: { save: Reply<"saved"> }) {
  return (
    <a class="ui-button" href={csvAddress(save.csv)} download="parlor-save.csv">
      Download
    </a>
  );
}

export function Saved() {
  return (
    <Dialog title="Game saved">
      <p>It is under “Load a game” in the lobby. You can also keep it as a file.</p>
      {store.saved && <Download save={store.saved} />}
    </Dialog>
  );
}

async function loadFile(input: HTMLInputElement) {
  const file = input.files?.[0];
  if (!file) return;
  try {
    const bytes = await file.slice(0, longestLine).arrayBuffer();
    const csv = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    const message = { type: "load", csv } as const;
    // The server would close the connection on a longer line.
    if (new Blob([JSON.stringify(message)]).size < longestLine) request(message);
    else toast(`${file.name} is too big to be a saved game.`);
  } catch {
    toast(`${file.name} cannot be read as UTF-8 text, so it is not a saved game.`);
  }
  input.value = "";
}

export function Load() {
  const saves = useAnswer({ type: "saves" });
  return (
    <Dialog title="Load a game">
      {saves?.rows.length === 0 && <p class="ui-empty">You have no saved games on this server.</p>}
      <ul class="ui-list">
        {saves?.rows.map((save) => (
          <li key={save.csv} class="ui-card ui-wrap">
            <div class="ui-grow">
              <b>{save.players?.join(", ")}</b>
              <div class="ui-quiet">{save.saved_at ? when(save.saved_at) : ""}</div>
            </div>
            <Download save={save} />
            <Button look="primary" onClick={() => request({ type: "load", csv: save.csv })}>
              Load
            </Button>
          </li>
        ))}
      </ul>
      <label class="ui-button">
        Open a file
        <input
          type="file"
          class="visually-hidden"
          onChange={(event) => loadFile(event.currentTarget)}
        />
      </label>
    </Dialog>
  );
}
