// The screens before the lobby.
import type { InputHTMLAttributes } from "preact";
import { deviceTag, shortFingerprint } from "../net/proofs";
import { signIn, stopAt } from "../net/signIn";
import { store } from "../store";
import { useFocus } from "./hooks";
import { Button, Poster } from "./parts";

type QuestionProps = InputHTMLAttributes<HTMLInputElement> & {
  label: string;
  action: string;
  answer(text: string): void;
};

function Question({ label, action, answer, ...field }: QuestionProps) {
  const input = useFocus<HTMLInputElement>();
  const submit = (event: Event) => {
    event.preventDefault();
    answer(input.current?.value ?? "");
  };
  return (
    <form class="ui-stack" onSubmit={submit}>
      <label class="ui-stack">
        <b>{label}</b>
        <input ref={input} class="ui-field" required enterkeyhint="go" {...field} />
      </label>
      <button type="submit" class="ui-button ui-primary">
        {action}
      </button>
    </form>
  );
}

function Step() {
  switch (store.gate) {
    case "name":
      return (
        <Question
          label="Your name"
          action="Play"
          autocomplete="nickname"
          pattern=".*\S.*"
          title="A name needs more than spaces"
          defaultValue={store.name}
          answer={(name) => signIn({ name: name.trim() })}
        />
      );
    case "password":
      return (
        <Question
          label="Password"
          action="Join"
          type="password"
          answer={(password) => signIn({ password })}
        />
      );
    case "owned":
      return (
        <>
          <h2>{store.name} belongs to another device</h2>
          <p>
            If that is you, ask the host to approve device <b>{deviceTag}</b> and wait here. Or
            choose “Add a device” on the other one.
          </p>
          <Question
            label="Code from your other device"
            action="Use the code"
            inputMode="numeric"
            autocomplete="one-time-code"
            pattern=" *(\d *){6}"
            title="Six digits"
            answer={(code) => signIn({ code: code.replaceAll(" ", "") })}
          />
          <Button onClick={() => stopAt("name")}>Choose another name</Button>
        </>
      );
    case "replaced":
      return (
        <>
          <h2>You are playing somewhere else</h2>
          <p>Another tab or device has taken over as {store.name}.</p>
          <Button look="primary" onClick={() => signIn({})}>
            Play here
          </Button>
        </>
      );
    case "dismissed":
      return <Button onClick={() => signIn({})}>Try again</Button>;
    default:
      return <output>Connecting…</output>;
  }
}

export function Gate() {
  const { server, complaint } = store;
  return (
    <main class="gate ui-stack">
      <div class="gate-fan">
        <Poster game="tankwar" />
        <Poster game="chutes" />
        <Poster game="zapper" />
      </div>
      <h1>Parlor</h1>
      <p class="ui-error" role="alert">
        {complaint}
      </p>
      <Step />
      {server && (
        <p class="ui-quiet">
          {server.server} · key {shortFingerprint(server.fingerprint)}
        </p>
      )}
    </main>
  );
}
