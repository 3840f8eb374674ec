// The load for Colyseus, through its own client library. native/load.c does the same for the rest.
//   PORT speed MATCHES WARMUP_SECONDS MEASURE_SECONDS RTT_SECONDS
//   PORT hold MATCHES TURNS
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { HOST, report } from "./process.mjs";

const MOVE_GAP_MS = 2;
const RTT_DISCARD = 20;
const PARALLEL_OPENS = 20;

const [port, mode, ...numbers] = process.argv.slice(2);
const client = new Client(`ws://${HOST}:${port}`);

// Opens a match, and calls sawTurn(seat, turn) on every state that it receives.
async function connect(sawTurn) {
  const seatIn = (room, seat) =>
    new Promise((resolve) => {
      room.reconnection.enabled = false;
      room.onStateChange((state) => {
        sawTurn(seat, state.turn);
        resolve(room);
      });
    });
  const first = await seatIn(await client.create("tankwar"), 0);
  const rooms = [first, await seatIn(await client.joinById(first.roomId), 1)];
  return {
    send: (seat) => rooms[seat].send("move", "left"),
    close() {
      for (const room of rooms) room.leave();
    },
  };
}

async function open() {
  const seen = [0, 0];
  let waiting = 0;
  let wake;
  const { send, close } = await connect((seat, turn) => {
    if (turn === seen[seat]) return;
    seen[seat] = turn;
    if (--waiting === 0) wake();
  });
  // Sends the given seats' moves; resolves once both players have the next turn's state.
  const play = (...seats) =>
    new Promise((resolve) => {
      waiting = 2;
      wake = resolve;
      for (const seat of seats) send(seat);
    });
  return { send, play, close };
}

async function openMany(count, turns) {
  const matches = [];
  let left = count;
  await Promise.all(
    Array.from({ length: PARALLEL_OPENS }, async () => {
      while (left-- > 0) {
        const match = await open();
        matches.push(match);
        for (let i = 0; i < turns; i++) await match.play(0, 1);
      }
    }),
  );
  return matches;
}

async function closedLoop(count, warmupSeconds, measureSeconds) {
  const matches = await openMany(count, 0);
  let turns = 0;
  let running = true;
  const loops = matches.map(async (match) => {
    for (; running; turns++) await match.play(0, 1);
  });
  await sleep(warmupSeconds * 1000);
  const [turnsBefore, began] = [turns, performance.now()];
  report({ measuring: true });
  await sleep(measureSeconds * 1000);
  report({ turns: turns - turnsBefore, seconds: (performance.now() - began) / 1000 });
  running = false;
  await Promise.all(loops);
  for (const match of matches) match.close();
}

async function roundTrips(seconds) {
  const match = await open();
  const all = [];
  for (const end = performance.now() + seconds * 1000; performance.now() < end;) {
    match.send(0);
    await sleep(MOVE_GAP_MS);
    const began = performance.now();
    await match.play(1);
    all.push((performance.now() - began) * 1000);
  }
  const samples = all.slice(RTT_DISCARD).sort((a, b) => a - b);
  report({ median: samples[samples.length >> 1] });
}

if (mode === "speed") {
  const [count, warmupSeconds, measureSeconds, rttSeconds] = numbers.map(Number);
  await closedLoop(count, warmupSeconds, measureSeconds);
  await sleep(500);
  await roundTrips(rttSeconds);
} else {
  await openMany(...numbers.map(Number));
  report({ holding: true });
  await sleep(2000);
}
process.exit(0);
