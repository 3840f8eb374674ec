// A screen has no name, and only the password is worth stopping for: nobody is there to try again.
import type { ServerMessage } from "../messages";
import { connectLater, send } from "../net/link";
import { signedHello } from "../net/proofs";
import { askForPassword, reloadsFor } from "../net/signIn";
import { store, update } from "../store";

const retryMs = 5000;

export function followSignIn(message: ServerMessage) {
  switch (message.type) {
    case "challenge":
      if (reloadsFor(message)) return;
      update({ server: message });
      return send({ ...signedHello(message, "", localStorage.passwordSecret), screen: true });
    case "welcome":
      return update({ gate: null, complaint: "", notice: "" });
    case "error":
      if (store.online) return;
      if (message.code === "bad_password") return askForPassword(message.message);
      update({ notice: message.message });
      return connectLater(retryMs);
  }
}
