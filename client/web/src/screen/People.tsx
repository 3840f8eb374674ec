import { useEffect, useRef } from "preact/hooks";
import type { Reply } from "../messages";

const lineMs = 4000;

/** Names that do not fit on one line come a line at a time. */
export function People({ total, rows }: Reply<"people">) {
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    let line = 0;
    const timer = setInterval(() => {
      const box = list.current;
      if (!box) return;
      const { height } = box.getBoundingClientRect();
      line = line + 1 < Math.round(box.scrollHeight / height) ? line + 1 : 0;
      box.scrollTop = line * height;
    }, lineMs);
    return () => clearInterval(timer);
  }, []);
  return (
    <div class="screen-people">
      <p>{total || "Nobody"} here</p>
      <ul ref={list} aria-label="Who is here">
        {rows.map(({ name, doing }) => (
          <li key={name} data-doing={doing}>
            {name}
          </li>
        ))}
      </ul>
    </div>
  );
}
