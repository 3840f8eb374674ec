// The sums of docs/signing-in.md. A page on plain HTTP has no crypto.subtle.
import { ed25519, x25519 } from "@noble/curves/ed25519.js";
import { hmac } from "@noble/hashes/hmac.js";
import { pbkdf2 } from "@noble/hashes/pbkdf2.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { ClientMessage, Reply } from "../messages";

// The usual table takes longer to fill than it saves in a few signatures.
ed25519.Point.BASE.precompute(4);

localStorage.deviceSecret ??= bytesToHex(randomBytes(32));
const deviceSecret = hexToBytes(localStorage.deviceSecret);
const key = bytesToHex(ed25519.getPublicKey(deviceSecret));

export const deviceTag = key.slice(0, 4).toUpperCase();

export const shortFingerprint = (fingerprint: string) =>
  fingerprint
    .slice(0, 16)
    .toUpperCase()
    .replace(/.{4}\B/g, "$& ");

export const passwordSecret = (password: string, fingerprint: string) =>
  bytesToHex(pbkdf2(sha256, password, fingerprint, { c: 50_000, dkLen: 16 }));

export function signedHello(
  { fingerprint, nonce }: Reply<"challenge">,
  name: string,
  secret?: string,
  code?: string,
): ClientMessage & { type: "hello" } {
  const statement = utf8ToBytes(["parlor sign-in 1", fingerprint, "", nonce, key, name].join("\n"));
  const prove = (known?: string) =>
    known ? bytesToHex(hmac(sha256, utf8ToBytes(known), statement)) : null;
  return {
    type: "hello",
    protocol: 1,
    narrated: true,
    name,
    key,
    signature: bytesToHex(ed25519.sign(statement, deviceSecret)),
    password_proof: prove(secret),
    code_proof: prove(code),
  };
}

export function codeAgreement() {
  const secret = randomBytes(32);
  return {
    share: bytesToHex(x25519.getPublicKey(secret)),
    code(otherShare: string) {
      const digest = bytesToHex(sha256(x25519.getSharedSecret(secret, hexToBytes(otherShare))));
      return String(Number.parseInt(digest.slice(0, 12), 16) % 1_000_000).padStart(6, "0");
    },
  };
}
