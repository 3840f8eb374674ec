import { useEffect, useRef, useState } from "preact/hooks";
import { useKeyActions } from "../games/parts";
import type { ClientMessage, Reply, ServerMessage } from "../messages";
import { listen, send } from "../net/link";
import { store } from "../store";

/** Asks again when the question changes, and on a new connection. */
export function useAnswer<Type extends ClientMessage["type"] & ServerMessage["type"]>(
  question: ClientMessage & { type: Type },
) {
  const [answer, setAnswer] = useState<Reply<Type>>();
  useEffect(() => {
    if (!store.online) return;
    send(question);
    return listen((message) => {
      if (message.type === question.type) setAnswer(message as Reply<Type>);
    });
  }, [JSON.stringify(question), store.online]);
  return answer;
}

/** Takes the focus on arrival, so that a screen reader says where we are. */
export function useFocus<Target extends HTMLElement>() {
  const target = useRef<Target>(null);
  useEffect(() => {
    if (!store.sheet) target.current?.focus({ preventScroll: true });
  }, []);
  return target;
}

export function useShortcuts(actions: Record<string, () => void>) {
  useKeyActions(!store.sheet, actions);
}

/** False, until so long after the component appears. */
export function useAfter(ms: number) {
  const [isPast, setPast] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setPast(true), ms);
    return () => clearTimeout(timer);
  }, []);
  return isPast;
}
