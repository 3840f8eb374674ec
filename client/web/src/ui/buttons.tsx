// Buttons and their icons. They need no store, so a page with no server can use them.
import type { ComponentChildren } from "preact";

const icons = {
  menu: "M4 6h16M4 12h16M4 18h16",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  pause: "M8 5v14M16 5v14",
  play: "M7 5l12 7-12 7z",
  close: "M6 6l12 12M18 6L6 18",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  cup: "M7 4h10v6a5 5 0 01-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
  bars: "M5 20v-8M12 20V4M19 20v-5",
  load: "M3 6h7l2 3h9v10H3z",
};

export function Icon({ name }: { name: keyof typeof icons }) {
  return (
    <svg class="ui-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={icons[name]} />
    </svg>
  );
}

interface ButtonProps {
  onClick(): void;
  look?: "primary" | "danger" | "round";
  label?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Button({ look, label, ...rest }: ButtonProps) {
  const classes = `ui-button ${look ? `ui-${look}` : ""}`;
  return <button type="button" class={classes} aria-label={label} title={label} {...rest} />;
}

export function IconButton({
  icon,
  ...rest
}: Omit<ButtonProps, "children"> & { icon: keyof typeof icons; label: string }) {
  return (
    <Button look="round" {...rest}>
      <Icon name={icon} />
    </Button>
  );
}
