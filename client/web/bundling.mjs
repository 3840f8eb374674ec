// What the bundles share.

export const options = {
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome105", "firefox110", "safari16"],
  legalComments: "eof",
};

/** Bytes as a C++ string_view. */
export function literal(bytes) {
  const octal = (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${bytes.toString("latin1").replace(/[^\w ]/g, octal)}"sv`;
}
