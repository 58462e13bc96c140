/** Holds a signature against the types in a kernel's C++ name. The runtime knows only their sizes. */
import { withoutParameters } from '@gpu/core';
import type { KernelName } from './kernel-names.js';
import type { ParameterType, Signature } from './signature.js';

/** What suits each type, the best first. An address may go as a number, and a 16-bit float as its bits. */
const SUITABLE: readonly (readonly [declared: RegExp, types: readonly ParameterType[]])[] = [
  [/\*( ?(const|volatile|restrict))*$/, ['ptr', 'u64', 'i64']],
  [/^bool$/, ['bool', 'u8', 'i8']],
  [/^char$/, ['i8', 'u8']],
  [/^signed char$/, ['i8']],
  [/^unsigned char$/, ['u8']],
  [/^short$/, ['i16']],
  [/^unsigned short$/, ['u16', 'f16', 'bf16']],
  [/^int$/, ['i32']],
  [/^unsigned int$/, ['u32']],
  [/^long( long)?$/, ['i64', 'ptr']],
  [/^unsigned long( long)?$/, ['u64', 'ptr']],
  [/^float$/, ['f32']],
  [/^double$/, ['f64']],
  [/^(gpu::half|__half|_Float16)$/, ['f16', 'u16']],
  [/^(gpu::|__nv_|__hip_|hip_)bfloat16$/, ['bf16', 'u16']],
];

const PACK_EXPANSION = /J.*Dp/;
/** As in `Array<(1)<<(3)>` and `decltype ((p)->x)`, where the signs are no brackets. */
const ANGLED_OPERATOR = /(?<=\))[<>]+=?(?=\()|->/g;

function parametersOf(cppName: string): string[] {
  const list = cppName.slice(withoutParameters(cppName).length + 1, -1);
  const parameters = [''];
  let depth = 0;
  for (const piece of list.replace(ANGLED_OPERATOR, '').split(/(, |[<>()])/)) {
    if (piece === '<' || piece === '(') depth++;
    if (piece === '>' || piece === ')') depth--;
    if (piece === ', ' && depth === 0) parameters.push('');
    else parameters[parameters.length - 1] += piece;
  }
  return list === '' ? [] : parameters;
}

/** In words, how a signature disagrees with a name such as `scale(float*, int)`. Structs and enums suit anything. */
export function disagreements({ name, symbol }: KernelName, signature: Signature): string[] {
  // The demangler spells a parameter pack such as `T*...` wrongly.
  if (PACK_EXPANSION.test(symbol)) return [];
  const parameters = parametersOf(name);
  if (parameters.length !== signature.length)
    return [`it has ${signature.length} parameters, and the kernel ${parameters.length}`];
  return parameters.flatMap((declared, index) => {
    const given = signature[index]!;
    const [, suitable] = SUITABLE.find(([pattern]) => pattern.test(declared)) ?? [];
    if (!suitable || suitable.includes(given) || given.startsWith('bytes:')) return [];
    return `parameter ${index + 1} is ${declared}, which takes ${suitable[0]} and not ${given}`;
  });
}
