const OPENING = Buffer.from('\n      "evidence": [\n');
const CLOSING = Buffer.from('\n      ]');

/**
 * Empties each result's evidence in a report that is indented as we write it; any other layout is left alone.
 * Evidence is most of a report, and finding its end is far cheaper than decoding, parsing and checking it.
 */
export function dropEvidence(bytes: Buffer): Buffer {
  const kept: Buffer[] = [];
  let from = 0;
  for (let start = bytes.indexOf(OPENING); start >= 0; start = bytes.indexOf(OPENING, from)) {
    const inside = start + OPENING.length - 1;
    const end = bytes.indexOf(CLOSING, inside);
    // After an edit by hand, that bracket may close a later result's evidence, and verdicts would be lost.
    if (end < 0 || bytes.subarray(inside, end).includes('"summary"')) return bytes;
    kept.push(bytes.subarray(from, inside));
    from = end;
  }
  return from === 0 ? bytes : Buffer.concat([...kept, bytes.subarray(from)]);
}
