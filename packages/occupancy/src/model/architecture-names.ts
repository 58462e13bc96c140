import { invalid } from '@gpu/core';
import { type Architecture, ARCHITECTURES } from './architectures.js';

/** Products by architecture, in lower case without spaces or their maker's prefixes. The first match wins. */
const PRODUCTS: [arch: string, product: RegExp][] = [
  ['sm_70', /^(g?v100|titanv|volta)/],
  ['sm_72', /^(agx)?xavier/],
  ['sm_75', /^(t4g?$|rtx20[678]0|gtx16[56]0|titanrtx|turing)/],
  ['sm_80', /^(a100|a800|a30)(?!0)/],
  ['sm_86', /^(a10g?$|a16$|a40$|a2$|rtx30[5-9]0|(rtx)?a[2456][05]00$)/],
  ['sm_87', /^(agx)?orin/],
  ['sm_89', /^(l4$|l40s?$|l20$|rtx40[5-9]0|(rtx\d{4})?ada)/],
  ['sm_90', /^(h100|h800|g?h200|h20$|hopper)/],
  ['sm_100', /^(b100|g?b200)/],
  ['sm_103', /^g?b300/],
  ['sm_110', /^(agx)?thor/],
  ['sm_120', /^(rtx50[5-9]0|rtxpro\d{4})/],
  ['sm_121', /^(gb10$|(dgx)?spark)/],
  ['gfx900', /^(mi25$|(rx)?vega(10|56|64)$)/],
  ['gfx906', /^(mi[56]0$|vii$|vega20$)/],
  ['gfx908', /^(mi100$|cdna1$)/],
  ['gfx90a', /^(mi2[015]0x?$|cdna2$)/],
  ['gfx942', /^(mi3(00|08|25)[ax]?$|cdna3$)/],
  ['gfx950', /^(mi35[05]x?$|cdna4$)/],
  ['gfx1030', /^(rx6(80|90|95)0(xt)?$|prow6800|prov620)/],
  ['gfx1100', /^(rx7900|(pro)?w7[89]00)/],
  ['gfx1101', /^rx7[78]00/],
  ['gfx1102', /^rx7600/],
  ['gfx1150', /^strixpoint$/],
  ['gfx1151', /^strixhalo$/],
  ['gfx1200', /^rx9060/],
  ['gfx1201', /^(rx9070|(aipro)?r9700)/],
];

/**
 * The plain name (`sm_90`, `gfx942`) for an architecture as people type it: `sm_90a`, `9.0`, `H100`,
 * `gfx942:sramecc+:xnack-`, `mi300x`. It need not be one that the model knows. Undefined if the text names none.
 */
export function architectureName(text: string): string | undefined {
  const typed = text.trim().toLowerCase();
  const sm = /^(?:sm|compute|cc)?[ _-]?([1-9]\d?)[._]?(\d)[af]?(?:\+ptx|-real|-virtual)?$/.exec(typed);
  if (sm) return `sm_${sm[1]}${sm[2]}`;
  const gfx = /^(?:[a-z0-9]+-){0,4}-?(gfx\d+(?:-\d+)?-generic|gfx\d[\da-f]{2,3})(?::[a-z]+[+-])*$/.exec(
    typed,
  );
  if (gfx) return gfx[1];
  const product = typed.replace(/nvidia|geforce|tesla|jetson|amd|instinct|radeon|[\s_-]/g, '');
  return PRODUCTS.find(([, pattern]) => pattern.test(product))?.[0];
}

const MAX_REMEMBERED_NAMES = 1024;
const byName = new Map(ARCHITECTURES.map((arch) => [arch.name, arch]));

/** The limits of an architecture named as people type it, or undefined if the model does not know it. */
export function findArchitecture(text: string): Architecture | undefined {
  let arch = byName.get(text);
  if (arch) return arch;
  arch = byName.get(architectureName(text) ?? '');
  if (arch && byName.size < MAX_REMEMBERED_NAMES) byName.set(text, arch);
  return arch;
}

export function resolveArchitecture(arch: string | Architecture): Architecture {
  const found = typeof arch === 'string' ? findArchitecture(arch) : arch;
  if (found?.sharedSizes) return found;
  const known = 'one of sm_70 to sm_121 or gfx900 to gfx1251, or a product such as H100 or MI300X';
  throw invalid('arch', known, arch, 'unknown-architecture');
}
