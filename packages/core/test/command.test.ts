import { expect, it } from 'vitest';
import { commandOutput, runCommand } from '../src/command.js';

it('passes arguments as text and the environment as given, and returns both outputs', async () => {
  const script = 'echo "$1|$HOME|$PATH"; echo bad >&2; exit 3';
  expect(await runCommand('/bin/sh', ['-c', script, '', '$(id) ;'], { env: { PATH: '/bin' } })).toEqual({
    exit: 3,
    stdout: '$(id) ;||/bin\n',
    stderr: 'bad\n',
  });
});

it('says when a program is missing, too slow or aborted', async () => {
  await expect(runCommand('no-such-program', [])).rejects.toMatchObject({ code: 'ENOENT' });
  expect((await runCommand('sleep', ['30'], { timeoutMs: 20 })).exit).toBe('SIGTERM');
  await expect(runCommand('sleep', ['30'], { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  expect([commandOutput('echo', ['a'], 30_000), commandOutput('no-such-program', [], 1000)]).toEqual([
    'a\n',
    '',
  ]);
});
