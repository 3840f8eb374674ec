// The match in play. A command is kept, with its seq, until the match has moved on.
import type { Command } from "../games/game";
import type { Narration, Reply, ServerMessage } from "../messages";
import { store, update } from "../store";
import { send } from "./link";

let narration: Narration | undefined;
let busyTimer = 0;

export const isCommand = (request?: string | null) =>
  request === "move" || request === "roll" || request === "undo";

/** These come of sending a command again, or just too late. */
export const isHarmless = (code: string) =>
  ["stale", "not_your_turn", "busy", "not_playing"].includes(code);

const deadlineIn = (ms: number | null) => (ms === null ? null : Date.now() + ms);

function forgetCommand() {
  sessionStorage.removeItem("command");
  update({ acted: false });
}

function sendKeptCommand() {
  const kept = JSON.parse(sessionStorage.command ?? "null");
  const state = store.scene?.state;
  if (!state || kept?.match !== state.match || kept.command.seq !== state.seq) {
    return forgetCommand();
  }
  update({ acted: true });
  if (store.online) send(kept.command);
}

export function act(command: Command) {
  if (!store.scene || store.acted) return;
  const { match, seq } = store.scene.state;
  update({ toast: "" }); // It may be the refusal of the command before.
  sessionStorage.command = JSON.stringify({ match, command: { ...command, seq } });
  sendKeptCommand();
}

function show(state: Reply<"state">) {
  if (narration?.seq !== state.seq) return;
  const last = store.scene?.state;
  const before = last?.seq === state.seq - 1 ? last.view : null;
  clearTimeout(busyTimer);
  if (state.busy_ms > 0) busyTimer = setTimeout(() => update({ busy: false }), state.busy_ms);
  update({
    scene: { state, before, narration, busyMs: state.busy_ms },
    busy: state.busy_ms > 0,
    clock: {
      ...store.clock,
      paused: store.clock.paused && state.deadline_ms === null && !state.result,
      deadline: deadlineIn(state.deadline_ms),
    },
  });
  sendKeptCommand();
}

export function followPlay(message: ServerMessage) {
  switch (message.type) {
    case "narration":
      narration = message;
      return;
    case "state":
      return show(message);
    case "waiting": {
      const { scene } = store;
      if (scene?.state.match !== message.match || scene.state.seq !== message.seq) return;
      return update({ scene: { ...scene, state: { ...scene.state, waiting: message.waiting } } });
    }
    case "clock": {
      const { paused, paused_by: pausedBy = null, deadline_ms } = message;
      return update({ clock: { paused, pausedBy, deadline: deadlineIn(deadline_ms) } });
    }
    case "error":
      if (!isCommand(message.request)) return;
      if (message.code === "busy") setTimeout(sendKeptCommand, 100);
      if (!isHarmless(message.code)) forgetCommand();
  }
}

export function isOurTurn() {
  const { scene, seat, acted, busy } = store;
  return !acted && !busy && seat !== null && !!scene?.state.waiting.includes(seat);
}

/** We have a seat in a game that goes on without us. */
export function isOut() {
  const state = store.scene?.state;
  return state?.game === "tankwar" && !state.result && !!state.view.tanks[store.seat ?? -1]?.out;
}
