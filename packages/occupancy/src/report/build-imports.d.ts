// What tsup.config.ts turns into text at build time.

declare module '*.wasm' {
  const base64: string;
  export default base64;
}

declare module '*?script' {
  /** The module with all that it imports, as one script for a page. */
  const source: string;
  export default source;
}
