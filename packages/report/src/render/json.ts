/** A short list or object with none inside it. No string holds a raw newline, so none can match. */
const LEAF = /[[{]\n(?:[^\n]*[^[{\n]\n){1,16}? *[\]}]/g;
const MAX_LEAF_LENGTH = 110;

/** A document as indented JSON that ends in a newline. Small leaves, such as a table's row, take one line. */
export function renderJson(document: unknown): string {
  const json = JSON.stringify(document, null, 2).replace(LEAF, (leaf) => {
    const line = leaf.replace(/,\n */g, ', ').replace(/\n */g, '');
    return line.length <= MAX_LEAF_LENGTH ? line : leaf;
  });
  return `${json}\n`;
}
