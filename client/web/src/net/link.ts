// Keeps one live socket to the server, for as long as one is wanted.
import type { ClientMessage, ServerMessage } from "../messages";
import { store, update } from "../store";

const pingMs = 4000;
const patienceMs = 4000;
const hurriedMs = 1000;
const openingMs = 2000;
const retryMs = 1000;

const listeners = new Set<(message: ServerMessage) => void>();
let socket: WebSocket | undefined;
// To close a socket is to leave on purpose, so the old one stays until its successor is let in.
let superseded: WebSocket | undefined;
let wanted = false;
let timer = 0;

export function listen(listener: (message: ServerMessage) => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function send(message: ClientMessage) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function after(ms: number, action: () => void) {
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(action, ms);
}

function ping(patience = patienceMs) {
  send({ type: "ping" });
  after(patience, connect);
}

function release() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  if (store.online) superseded = socket;
  else socket.close();
  socket = undefined;
  update({ online: false });
}

function receive({ data }: MessageEvent<string>) {
  const message: ServerMessage = JSON.parse(data);
  if (message.type === "welcome") {
    superseded?.close();
    update({ online: true });
  }
  if (store.online) after(pingMs, () => ping());
  for (const listener of listeners) listener(message);
}

export function connect() {
  release();
  wanted = true;
  socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"));
  socket.onopen = () => {
    send({ type: "challenge" });
    after(patienceMs, connect);
  };
  socket.onmessage = receive;
  socket.onclose = () => {
    const wasOnline = store.online;
    release();
    // A hidden page keeps its seat too, so that it can call its player back.
    timer = setTimeout(connect, wasOnline ? 100 : retryMs);
  };
  after(openingMs, connect);
}

export function hangUp() {
  wanted = false;
  release();
  superseded?.close();
}

export function connectLater(ms: number) {
  hangUp();
  wanted = true;
  after(ms, connect);
}

// After a sleep or a change of network, a dead socket can still say that it is open.
function wake() {
  if (wanted && !document.hidden) connect();
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);

// Going from one Wi-Fi to another may never count as offline. This also fires as the speed changes.
const network = (navigator as { connection?: EventTarget }).connection;
network?.addEventListener("change", () => {
  if (store.online) ping(hurriedMs);
});
