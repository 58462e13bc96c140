/** The command line that wrote each file of `stored/` on the emulator, in the order in which they ran. */
export const WRITERS = {
  'check.json': 'check',
  'check-list.json': 'check --list',
  'devices.json': 'devices',
  'cotenant-run.json': 'cotenant --cus 2 -- node workload.mjs',
  'cotenant-sweep.json': 'cotenant sweep --cus 0,2 --repeats 1 --metric (\\d+) -- node workload.mjs',
  'coop-mode.json': 'coop --mode half --repeats 2',
  'coop-scenario.json': 'coop scenario.yaml --repeats 2',
  'coop-probe.json': 'coop --probe priority --repeats 2',
  'oversub-plan.json': 'oversub --ratio 1.3 --dry-run',
  'oversub-sweep-plan.json': 'oversub sweep --ratios 0.5,1.3 --dry-run',
  'oversub-run.json': 'oversub --ratio 1.3 --passes 2',
  'oversub-sweep.json': 'oversub sweep --strategies staged --ratios 0.5,1.3 --passes 2',
  'occupancy-numbers.json':
    'occupancy --arch sm_90 --registers 96 --block-size 256 --shared 48KiB --units 132 --grid 1000 --cluster 4 --groups 16,16,16,16,16,16,18,18',
  'baseline.json': 'occupancy kernels.sm_90.cubin kernels.gfx942.co --launches launches.json',
  'occupancy-gate.json':
    'occupancy kernels.sm_90.cubin --baseline baseline.json --block-size 32 --min-occupancy 60%',
  'comparison.json': 'compare h100-check.json h100-check-worse.json',
  'fleet.json': 'fleet merge nodes',
};

/** The arguments that make a command line write JSON to a file. */
export function writing(line: string, file: string): string[] {
  const [own, command] = line.split(' -- ');
  return [...own!.split(' '), '--output', file, ...(command ? ['--', ...command.split(' ')] : [])];
}

export const COMMANDS = [
  '',
  'check',
  'devices',
  'occupancy',
  'cotenant',
  'cotenant sweep',
  'coop',
  'oversub',
  'oversub sweep',
  'report',
  'compare',
  'fleet',
  'fleet merge',
  'fleet slurm',
];

/** Each flag in a command's help, with whether it takes a value and the text that describes it. */
export function flagsInHelp(help: string) {
  const entries = help.matchAll(/^ {1,6}(-[\w-]+(?:, -[\w-]+)*)( [<[])?([^]*?)(?=^ {1,6}-|^\S|(?![^]))/gm);
  return new Map(
    [...entries].flatMap(([, names, value, text]) =>
      names!.split(', ').map((name) => [name, { takesValue: value !== undefined, text: text! }] as const),
    ),
  );
}

const ALL = ['text', 'json', 'junit', 'html', 'markdown', 'csv'];
const TABULAR = ALL.filter((format) => format !== 'junit');

/** Each renderer, with a stored file for it, its formats, and something that each format must show. */
export const RENDERERS: [string, string, string, string[], RegExp][] = [
  ['@gpu/report', 'renderReport', 'h100-check.json', ALL, /coop\.grid\.sync/],
  ['@gpu/report', 'renderSweep', 'oversub-sweep.json', TABULAR, /staged/],
  ['@gpu/report', 'renderComparison', 'comparison.json', ALL, /occupancy\.blocks/],
  ['@gpu/fleet', 'renderFleet', 'fleet.json', ALL, /gpu3/],
  ['@gpu/coop-streams', 'renderCoop', 'coop-scenario.json', [...ALL, 'trace'], /pipeline|solve/],
  ['@gpu/hmm-oversub', 'renderRun', 'oversub-run.json', ALL, /oversub\.run|staged/],
  ['@gpu/hmm-oversub', 'renderPlan', 'oversub-plan.json', TABULAR, /staged|staging/],
  ['@gpu/hmm-oversub', 'renderPlan', 'oversub-sweep-plan.json', TABULAR, /staged/],
  ['@gpu/occupancy/report', 'renderOccupancy', 'baseline.json', TABULAR, /tiled/],
];

/** `renderPlan` takes what a plan's file holds, and every other renderer takes the whole file. */
export const renderedPart = (stored: Record<string, unknown>) =>
  stored.results ? stored : (stored.plan ?? stored.points ?? stored);

export const csvColumns = (csv: string) => csv.split(/\r?\n/)[0]!.split(',');
