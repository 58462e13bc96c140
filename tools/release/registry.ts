/** Where packages may be published, and publishing them there with npm and the user's own credentials. */
import { spawnSync } from 'node:child_process';
import { repository } from '../build/packages.js';

/** The domains of npm's registry and of Yarn's name for it, with any ending. */
const PUBLIC_HOST = /(^|\.)(npmjs|yarnpkg)\.[a-z]+\.?$/;

/** The registry's address as npm takes it. The `@gpu` scope on the public registry is not ours. */
export function registryUrl(given: string, allowPublic: boolean): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') {
    throw new Error(`--registry must be an http or https URL; got ${given}`);
  }
  if (PUBLIC_HOST.test(url.hostname) && !allowPublic) {
    throw new Error(
      `${url.hostname} is the public registry, where the @gpu scope is not this project's. ` +
        'Name your own registry, or add --allow-public if the scope is yours.',
    );
  }
  return url.href.replace(/\/?$/, '/');
}

function npm(registry: string, args: string[]): { status: number | null; stdout: string; stderr: string } {
  // A scope that the user's .npmrc maps elsewhere would win over --registry alone.
  const where = [`--registry=${registry}`, `--@gpu:registry=${registry}`];
  return spawnSync('npm', [...args, ...where, '--loglevel=error', '--fetch-retries=0'], {
    cwd: repository,
    encoding: 'utf8',
    timeout: 300_000,
  });
}

export function isPublished(registry: string, name: string, version: string): boolean {
  const { status, stdout, stderr } = npm(registry, [
    'view',
    `${name}@${version}`,
    'version',
    '--prefer-online',
  ]);
  if (status === 0) return stdout.trim() !== '';
  if (stderr.includes('E404')) return false;
  throw new Error(`${registry} could not be asked about ${name}:\n${stderr}`);
}

export function publish(registry: string, tarball: string, tag: string): void {
  const { status, stderr } = npm(registry, ['publish', tarball, `--tag=${tag}`]);
  if (status !== 0) throw new Error(`${registry} did not take ${tarball}:\n${stderr}`);
}
