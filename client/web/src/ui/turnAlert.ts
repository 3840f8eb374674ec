import { useEffect } from "preact/hooks";
import { store } from "../store";

let audio: AudioContext | undefined;
let touched = false;
let lastRung = "";

// Browsers allow sound and vibration only after a gesture.
function allow() {
  touched = true;
  if (audio || store.silent) return;
  audio = new AudioContext();
  audio.suspend();
}

addEventListener("click", allow);
addEventListener("keydown", allow);

function chime(context: AudioContext) {
  const start = context.currentTime;
  const tone = new OscillatorNode(context, { type: "triangle", frequency: 660 });
  const volume = new GainNode(context);
  tone.frequency.setValueAtTime(880, start + 0.08);
  volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.3);
  tone.connect(volume).connect(context.destination);
  // A running context keeps the sound hardware awake.
  tone.onended = () => context.suspend();
  tone.start();
  tone.stop(start + 0.3);
  context.resume();
}

/** `turn` names the turn that is ours, so that a second step of it does not ring again. */
export function useTurnAlert(isOurs: boolean, turn: number) {
  useEffect(() => {
    document.title = isOurs ? "● Your turn · Parlor" : "Parlor";
    return () => {
      document.title = "Parlor";
    };
  }, [isOurs]);
  useEffect(() => {
    const name = `${store.table?.match} ${turn}`;
    if (!isOurs || !touched || name === lastRung) return;
    lastRung = name;
    navigator.vibrate?.(60);
    if (audio && !store.silent) chime(audio);
  }, [isOurs, turn]);
}
