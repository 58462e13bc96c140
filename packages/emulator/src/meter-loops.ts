import type { Tokens } from './tokens.js';

const STEP = '::__emulator::step()';

/** Makes each turn of a loop count a step, which is how work costs time and how a spinning thread is preempted. */
export function meterLoops(tokens: Tokens): void {
  for (const [index, { text, system }] of tokens.list.entries()) {
    if (system) continue;
    if (text === 'goto') tokens.prepend(index, `if (${STEP}) {} else `);
    if ((text !== 'for' && text !== 'while') || tokens.text(index + 1) !== '(') continue;
    const close = tokens.closing(index + 1);
    // `while (...);` may be the end of a do loop, where no statement can follow.
    if (text === 'while' && tokens.text(close + 1) === ';') tokens.append(index + 1, `${STEP}, `);
    else tokens.append(close, ` if (${STEP}) {} else `);
  }
}
