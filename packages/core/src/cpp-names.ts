/** `text` without the bracketed group that ends it. */
function withoutLastGroup(text: string, open: string, close: string): string {
  if (!text.endsWith(close)) return text;
  for (let at = text.length - 1, depth = 0; at > 0; at--) {
    if (text[at] === close) depth++;
    else if (text[at] === open && --depth === 0) return text.slice(0, at);
  }
  return text;
}

/** `ns::gemm<float>` from `ns::gemm<float>(float*)`. */
export function withoutParameters(name: string): string {
  return withoutLastGroup(name, '(', ')');
}

/** `ns::gemm` from `ns::gemm<float>`. */
export function withoutTemplateArguments(name: string): string {
  return withoutLastGroup(name, '<', '>');
}
