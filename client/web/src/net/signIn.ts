// From the challenge to the welcome, and the ways of being turned out again.
import type { Reply, ServerMessage } from "../messages";
import { store, toast, update } from "../store";
import { connect, connectLater, hangUp, send } from "./link";
import { passwordSecret, signedHello } from "./proofs";

const pageVersion = document.querySelector<HTMLMetaElement>("meta[name=parlor-page]")?.content;
let code: string | undefined;
let passwordWasTyped = false;

export function signIn(answer: { name?: string; password?: string; code?: string }) {
  if (answer.password && store.server) {
    localStorage.passwordSecret = passwordSecret(answer.password, store.server.fingerprint);
    passwordWasTyped = true;
  }
  code = answer.code;
  update({ name: answer.name ?? store.name, complaint: "" });
  connect();
}

export function stopAt(gate: typeof store.gate, complaint = "") {
  hangUp();
  update({ gate, complaint, sheet: undefined, notice: "" });
}

export function askForPassword(complaint: string) {
  const hadOne = "passwordSecret" in localStorage;
  localStorage.removeItem("passwordSecret");
  const outdated = hadOne ? "The password has changed, or this is another server." : "";
  stopAt("password", passwordWasTyped ? complaint : outdated);
}

/** Loads the page again if the server has another version of it, and says whether it does. */
export function reloadsFor(server: Reply<"challenge">) {
  // Once only, in case a cache on the way keeps giving us the old page.
  if (server.page && server.page !== pageVersion && sessionStorage.reloadedFor !== server.page) {
    sessionStorage.reloadedFor = server.page;
    hangUp();
    location.reload();
    return true;
  }
  return false;
}

function answerChallenge(server: Reply<"challenge">) {
  if (reloadsFor(server)) return;
  update({ server });
  if (!store.name) return stopAt("name");
  send(signedHello(server, store.name, localStorage.passwordSecret, code));
  code = undefined;
}

function keepName(name: string) {
  localStorage.setItem("name", name);
  update({ name });
}

function refused({ code: reason, message, request }: Reply<"error">) {
  if (reason === "replaced") return stopAt("replaced");
  if (reason === "kicked" || reason === "banned") return stopAt("dismissed", message);
  if (store.online) return;
  switch (reason) {
    case "bad_name":
    case "name_taken":
      return stopAt("name", message);
    case "bad_password":
      return askForPassword(message);
    case "bad_code":
    case "name_owned":
      update({ gate: "owned", complaint: reason === "bad_code" ? message : store.complaint });
      return connectLater(2000);
    case "bad_proof":
    case "bad_protocol":
      return stopAt("dismissed", message);
    case "bad_message":
      return stopAt(request === "hello" ? "name" : "dismissed", message);
    default:
      update({ notice: message });
      return connectLater(2000);
  }
}

export function followSignIn(message: ServerMessage) {
  switch (message.type) {
    case "challenge":
      return answerChallenge(message);
    case "welcome":
      passwordWasTyped = false;
      keepName(message.name ?? store.name);
      return update({ gate: null, complaint: "", notice: "" });
    case "renamed":
      toast(`The host has renamed you ${message.name}.`);
      return keepName(message.name);
    case "error":
      return refused(message);
  }
}
