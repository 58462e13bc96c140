// What tsup.config.ts turns into text at build time.

declare module '*.wasm' {
  const base64: string;
  export default base64;
}
