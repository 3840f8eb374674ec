import { useEffect, useState } from "preact/hooks";
import { codeAgreement, deviceTag, shortFingerprint } from "../net/proofs";
import { stopAt } from "../net/signIn";
import { closeSheet, openSheet, store } from "../store";
import { useAnswer } from "./hooks";
import { SoundButton } from "./Menu";
import { Button, Dialog } from "./parts";

export function You() {
  return (
    <Dialog title={store.name}>
      <Button onClick={() => openSheet({ kind: "player", name: store.name })}>
        Your ratings and games
      </Button>
      <SoundButton />
      <Button onClick={() => openSheet({ kind: "device" })}>Add a device</Button>
      <Button onClick={() => stopAt("name")}>Use another name</Button>
      <p class="ui-quiet">
        This device is {deviceTag}. The server's key is{" "}
        {shortFingerprint(store.server?.fingerprint ?? "")}.
      </p>
    </Dialog>
  );
}

export function AddDevice() {
  const [agreement] = useState(codeAgreement);
  const answer = useAnswer({ type: "add_device", share: agreement.share });
  useEffect(() => {
    if (!answer) return;
    const timer = setTimeout(closeSheet, answer.seconds * 1000);
    return () => clearTimeout(timer);
  }, [answer]);
  return (
    <Dialog title="Add a device">
      <p>On the other device, join as {store.name} and type this code. It works once.</p>
      <output class="room-code">{answer ? agreement.code(answer.share) : "…"}</output>
      {answer && <p class="ui-quiet">It is good for {answer.seconds} seconds.</p>}
    </Dialog>
  );
}
