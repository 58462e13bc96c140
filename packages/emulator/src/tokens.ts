export interface Token {
  /** What the token is rewritten to; at first its own text. */
  output: string;
  readonly text: string;
  /** The white space and directives before it, which keep the compiler's line numbers right. */
  readonly gap: string;
  /** Whether it comes from a system header, which the emulator's own are. */
  readonly system: boolean;
}

const DIRECTIVE = String.raw`^[ \t]*#.*`;
const RAW_STRING = String.raw`(?:u8|[uUL])?R"(?<fence>[^(\s"]*)\([^]*?\)\k<fence>"`;
const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const NUMBER_OR_WORD = String.raw`\d(?:'?[\w.])*|[\w$]+`;
const PATTERN = new RegExp(
  String.raw`(?<directive>${DIRECTIVE})|${RAW_STRING}|${QUOTED}|${NUMBER_OR_WORD}|\.\.\.|::|\S`,
  'gm',
);

/** Preprocessed C++ as tokens that can be rewritten in place. */
export class Tokens {
  readonly list: Token[] = [];

  constructor(source: string) {
    let end = 0;
    let system = false;
    for (const match of source.matchAll(PATTERN)) {
      const [text] = match;
      if (match.groups?.directive === undefined) {
        this.list.push({ text, output: text, gap: source.slice(end, match.index), system });
        end = match.index + text.length;
      } else if (/^# \d/.test(text)) {
        system = /"(?: \d)* 3(?: 4)?$/.test(text);
      }
    }
  }

  text(index: number): string {
    return this.list[index]?.text ?? '';
  }

  /** The original text from `start` up to `end`, on one line. */
  between(start: number, end: number): string {
    return this.list
      .slice(start, end)
      .map(({ gap, text }) => (gap ? ` ${text}` : text))
      .join('');
  }

  /** The index of the bracket that closes the one at `open`, or the end where none does. */
  closing(open: number): number {
    const opener = this.text(open);
    const closer = { '(': ')', '[': ']', '{': '}', '<': '>' }[opener];
    let depth = 0;
    for (let index = open; index < this.list.length; index++) {
      const text = this.text(index);
      if (opener === '<' && text === '(') index = this.closing(index);
      else if (text === opener) depth++;
      else if (text === closer && --depth === 0) return index;
    }
    return this.list.length;
  }

  append(index: number, text: string): void {
    const token = this.list[index];
    if (token) token.output += text;
  }

  prepend(index: number, text: string): void {
    const token = this.list[index];
    if (token) token.output = text + token.output;
  }

  /** Blanks the tokens from `first` to `last`, keeping the columns of those that follow. */
  erase(first: number, last = first): void {
    for (const token of this.list.slice(first, last + 1)) token.output = ' '.repeat(token.text.length);
  }

  toString(): string {
    return `${this.list.map(({ gap, output }) => gap + output).join('')}\n`;
  }
}
