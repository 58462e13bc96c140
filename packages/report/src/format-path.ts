/** Keys as they would be written in JavaScript: `results[0].status`. */
export function formatPath(path: readonly (string | number)[]): string {
  const steps = path.map((key, at) => (typeof key === 'number' ? `[${key}]` : at ? `.${key}` : key));
  return steps.join('') || 'the document';
}
