import { Markup, markup, type Content } from '../markup.js';
import { PAGE_STYLE } from './page-style.js';

/** A self-contained page. */
export interface Page {
  /** The tab's title and the first heading. */
  title: string;
  body: Content;
  /**
   * Your own CSS, never a user's text. Colours that follow the theme: `--background`, `--surface`, `--text`,
   * `--muted`, `--border`, `--link`, `--pass`, `--warn`, `--fail`, and `--series-0` to `--series-7`.
   */
  style?: string;
  /** Your own JavaScript, never a user's text. It runs after the body, with `data` in a constant of that name. */
  script?: string;
  /** Anything that JSON can hold, users' text included. */
  data?: unknown;
}

/** Whatever is in the page, the browser fetches nothing for it. */
const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data: blob:";

function scripts(script: string, data: unknown): Markup {
  const json = JSON.stringify(data ?? null).replaceAll('<', '\\u003c');
  const code = script.replace(/<(?=\/script|!--)/gi, '\\x3c');
  return new Markup(`<script type="application/json" id="page-data">${json}</script>
<script type="module">const data = JSON.parse(document.getElementById('page-data').textContent);
{
${code}
}</script>`);
}

/** One HTML file that needs no network, for light and dark themes, phones and keyboards. */
export function renderPage({ title, body, style = '', script, data }: Page): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${new Markup(PAGE_STYLE + style.replaceAll('</', '<\\/'))}</style>
</head>
<body>
<main>
<h1>${title}</h1>
${body}
</main>
${script !== undefined && scripts(script, data)}
</body>
</html>
`.toString();
}
