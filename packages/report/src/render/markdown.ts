import { terminalSafe } from '../terminal.js';

/** Someone else's text as one line of Markdown that forms no markup, table cell, link or mention. */
export function escapeMarkdown(text: string): string {
  return terminalSafe(text)
    .trim()
    .replace(/[\\`*[\]<>|~&$#]|(?<![a-z0-9])_|_(?![a-z0-9])|:(?=\/\/)|(?<=www)\./gi, '\\$&')
    .replace(/@(?=\w)/g, '@<!-- -->')
    .replace(/^[-+=](?![\d.])|(?<=^\d+)[.)](?= |$)/, '\\$&');
}
