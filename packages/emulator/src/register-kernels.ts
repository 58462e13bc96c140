import type { Tokens } from './tokens.js';

/** What the head of a `__global__` function says. */
interface Head {
  name: string;
  parameters: string;
  /** The names of its template's parameters, where it is one. */
  templateArguments?: string;
  /** The arguments of `__launch_bounds__` and `__cluster_dims__`. */
  attributes: Map<string, string>;
  /** The index of the `{` or `;` that ends it. */
  end: number;
}

const KERNEL_ATTRIBUTES = new Set(['__launch_bounds__', '__cluster_dims__', '__maxnreg__']);
const OTHER_ATTRIBUTES = new Set(['__attribute__', 'alignas', 'decltype', 'noexcept']);
const BOUNDARIES = new Set([';', '{', '}', '']);

/** The items of a bracketed list as index ranges, without their default values. */
function listItems(tokens: Tokens, open: number): [start: number, end: number][] {
  const close = tokens.closing(open);
  const items: [number, number][] = [];
  let start = open + 1;
  let defaultAt: number | undefined;
  for (let index = start; index <= close; index++) {
    const text = tokens.text(index);
    if (index === close || text === ',') {
      if (index > start) items.push([start, defaultAt ?? index]);
      [start, defaultAt] = [index + 1, undefined];
    } else if (text === '=') {
      defaultAt ??= index;
    } else if ('([{<'.includes(text) && tokens.closing(index) < close) {
      index = tokens.closing(index);
    }
  }
  return items;
}

function templateArguments(tokens: Tokens, open: number): string {
  return listItems(tokens, open)
    .map(([, end]) => tokens.text(end - 1) + (tokens.text(end - 2) === '...' ? '...' : ''))
    .join(', ');
}

/** Reads the declaration around a `__global__`, and erases the attributes that the host compiler lacks. */
function takeHead(tokens: Tokens, marker: number): Head {
  let index = marker;
  while (!BOUNDARIES.has(tokens.text(index - 1))) index--;
  const head: Head = { name: '', parameters: '', attributes: new Map(), end: index };
  let nameStart = index;
  for (; !BOUNDARIES.has(tokens.text(index)); index++) {
    const text = tokens.text(index);
    if (text === 'template' && tokens.text(index + 1) === '<') {
      const names = templateArguments(tokens, index + 1);
      if (names) head.templateArguments = names;
      index = tokens.closing(index + 1);
    } else if (KERNEL_ATTRIBUTES.has(text) && tokens.text(index + 1) === '(') {
      const close = tokens.closing(index + 1);
      head.attributes.set(text, tokens.between(index + 2, close));
      tokens.erase(index, close);
      index = close;
    } else if (OTHER_ATTRIBUTES.has(text) && tokens.text(index + 1) === '(') {
      index = tokens.closing(index + 1);
    } else if (text === '<') {
      index = tokens.closing(index);
    } else if (text === '(') {
      head.name = tokens.between(nameStart, index).trim();
      head.parameters = listItems(tokens, index)
        .map(([start, end]) => tokens.between(start, end))
        .join(',');
      index = tokens.closing(index);
    } else if (text !== '::' && tokens.text(index - 1) !== '::') {
      nameStart = index;
    }
  }
  tokens.erase(marker);
  return { ...head, end: index };
}

/** Turns each `__global__` function into a plain one that registers its signature and bounds as the module loads. */
export function registerKernels(tokens: Tokens): void {
  const declared = new Map<string, Map<string, string>>();
  for (const [index, { text }] of tokens.list.entries()) {
    if (text !== '__global__') continue;
    const head = takeHead(tokens, index);
    if (tokens.text(head.end) !== '{') {
      declared.set(head.name, head.attributes);
      continue;
    }
    const attributes = new Map([...(declared.get(head.name) ?? []), ...head.attributes]);
    const kernel = [
      `void(${head.parameters})`,
      head.templateArguments ? `&${head.name}<${head.templateArguments}>` : `&${head.name}`,
      `::__emulator::launch_bound(${attributes.get('__launch_bounds__') ?? ''})`,
      attributes.get('__cluster_dims__') || '0',
    ];
    const registered = `&::__emulator::Kernel<${kernel.join(', ')}>::registered`;
    // Only a template's body is there for each instance; elsewhere a parameter could hide the kernel's name.
    if (head.templateArguments) tokens.append(head.end, ` (void)${registered};`);
    else
      tokens.append(
        tokens.closing(head.end),
        ` [[maybe_unused]] static auto __kernel${index} = ${registered};`,
      );
  }
}
