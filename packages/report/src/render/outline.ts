import { requireOneOf } from '@gpu/core';
import type { Outline } from '../outline.js';
import type { TextOptions } from '../terminal.js';
import { outlineMarkup } from './outline-html.js';
import { outlineMarkdown } from './outline-markdown.js';
import { outlineText } from './outline-text.js';
import { renderPage } from './page.js';

/** An outline as terminal text, Markdown or a self-contained page. */
export function renderOutline(
  outline: Outline,
  format: 'text' | 'markdown' | 'html' = 'text',
  options: TextOptions = {},
): string {
  switch (requireOneOf('format', format, ['text', 'markdown', 'html'])) {
    case 'text':
      return outlineText(outline, options);
    case 'markdown':
      return outlineMarkdown(outline);
    case 'html':
      return renderPage({ title: outline.title, body: outlineMarkup(outline) });
  }
}
