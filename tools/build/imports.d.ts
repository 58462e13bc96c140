// page-scripts.ts turns this import into text while a package is built.

declare module '*?script' {
  /** The module with all that it imports, as one script for a page. */
  const script: string;
  export default script;
}
