// The way in for guests. The code is drawn here because its secret must not cross the network.
import { generate } from "lean-qr/nano";
import { useMemo } from "preact/hooks";

const quietZone = 4;

function QrCode({ text }: { text: string }) {
  const code = generate(text);
  let path = "";
  for (let y = 0; y < code.size; y++) {
    for (let x = 0; x < code.size; x++) {
      if (code.get(x, y)) path += `M${x + quietZone} ${y + quietZone}h1v1h-1z`;
    }
  }
  const side = code.size + 2 * quietZone;
  return (
    <svg viewBox={`0 0 ${side} ${side}`} role="img" aria-label="QR code to join">
      <path d={path} />
    </svg>
  );
}

export function Entrance({ address, secret }: { address: string; secret?: string }) {
  const link = secret ? `${address}/#k=${secret}` : address;
  const code = useMemo(() => <QrCode text={link} />, [link]);
  if (!address) return <p>No other device can reach this server yet.</p>;
  return (
    <section class="screen-entrance">
      {code}
      <p>Scan to play, or open</p>
      <b>{address.replace("http://", "")}</b>
    </section>
  );
}
