import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { listFiles, makeFolder, readText, refuseToOverwrite, writeAtomic } from '../src/files.js';

const isRoot = process.getuid() === 0;
let folder;
beforeEach(() => (folder = fs.mkdtempSync(join(tmpdir(), 'core-'))));
afterEach(() => fs.rmSync(folder, { recursive: true }));

function saved(data) {
  const path = join(folder, 'file.json');
  fs.writeFileSync(path, data);
  return path;
}

/** Runs a script that has `writeAtomic`, inside a line of shell that calls it as `script`. */
function inShell(line, script) {
  const code = `const { writeAtomic } = require('@gpu/core/files'); ${script}.catch((error) => console.error(error.message))`;
  return spawnSync('bash', ['-c', `script() { "$NODE" -e "$CODE"; }; ${line}`], {
    cwd: import.meta.dirname,
    env: { ...process.env, NODE: process.execPath, CODE: code, FILE: join(folder, 'file.json') },
    encoding: 'utf8',
  }).stderr;
}

it('names the cause when it cannot read', async () => {
  await expect(readText(join(folder, 'none'))).rejects.toMatchObject({ code: 'file-not-found' });
  await expect(readText(folder)).rejects.toThrow(`cannot read ${folder}: it is a folder`);
  await expect(readText(saved('12345'), { maxBytes: 4 })).rejects.toThrow('larger than the limit of 4 B');
  await expect(readText('/dev/zero', { maxBytes: 1024 })).rejects.toMatchObject({ code: 'file-too-large' });
});

describe('writing', () => {
  it('replaces a file whole, and keeps its permissions', async () => {
    const path = saved('old');
    fs.chmodSync(path, 0o640);
    const reader = fs.openSync(path);
    await writeAtomic(path, 'new');
    expect([fs.readFileSync(reader, 'utf8'), fs.readFileSync(path, 'utf8')]).toEqual(['old', 'new']);
    fs.closeSync(reader);
    expect(fs.statSync(path).mode & 0o777).toBe(0o640);
    expect(fs.readdirSync(folder)).toEqual(['file.json']);
  });

  it('writes through a link, into a folder that is not there yet', async () => {
    fs.symlinkSync('a/b/target', join(folder, 'link'));
    await writeAtomic(join(folder, 'link'), 'new');
    expect(fs.readFileSync(join(folder, 'a/b/target'), 'utf8')).toBe('new');
    expect(fs.lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
  });

  it('writes into a pipe, and leaves it a pipe', async () => {
    const path = join(folder, 'pipe');
    execFileSync('mkfifo', [path]);
    expect((await Promise.all([readText(path), writeAtomic(path, 'through')]))[0]).toBe('through');
    expect(fs.statSync(path).isFIFO()).toBe(true);
  });

  it('appends to /dev/stdout when that is a file', () => {
    const log = fs.openSync(saved('before '), 'a');
    const script = `require('@gpu/core/files').writeAtomic('/dev/stdout', 'after')`;
    execFileSync(process.execPath, ['-e', script], {
      cwd: import.meta.dirname,
      stdio: ['ignore', log, 'inherit'],
    });
    fs.closeSync(log);
    expect(fs.readFileSync(join(folder, 'file.json'), 'utf8')).toBe('before after');
  });

  it('names the cause when it cannot', async () => {
    await expect(writeAtomic(folder, '')).rejects.toThrow(`cannot write ${folder}: it is a folder`);
    await expect(writeAtomic(join(saved(''), 'below'), '')).rejects.toThrow('not a directory');
    await expect(writeAtomic(join(folder, 'new/'), '')).rejects.toThrow('it is a folder');
  });

  it('refuses a read-only file, even to root', async () => {
    const path = saved('old');
    fs.chmodSync(path, 0o444);
    await expect(writeAtomic(path, 'new')).rejects.toThrow(`cannot write ${path}: it is read-only`);
    expect(fs.readFileSync(path, 'utf8')).toBe('old');
  });

  it.runIf(isRoot).each(['', 'process.seteuid(4000);'])('keeps the owner (%s)', (becomeUser) => {
    const path = saved('old');
    fs.chmodSync(folder, 0o777);
    fs.chmodSync(path, 0o666);
    fs.chownSync(path, 1234, 5678);
    expect(inShell('script', `${becomeUser} writeAtomic(process.env.FILE, 'new')`)).toBe('');
    expect([fs.readFileSync(path, 'utf8'), fs.statSync(path).uid, fs.statSync(path).gid]).toEqual([
      'new',
      1234,
      5678,
    ]);
  });

  const fullDisk = `ulimit -f 4; trap '' XFSZ;`;
  it('keeps the old file when the disk fills', () => {
    const path = saved('old');
    expect(inShell(`${fullDisk} script`, `writeAtomic(process.env.FILE, 'x'.repeat(1e5))`)).toContain(
      'file too large',
    );
    expect([fs.readFileSync(path, 'utf8'), fs.readdirSync(folder)]).toEqual(['old', ['file.json']]);
  });

  it('fails when redirected output is cut short', () => {
    expect(inShell(`${fullDisk} script > "$FILE"`, `writeAtomic('-', 'x'.repeat(1e5))`)).toContain(
      'cannot write standard output: file too large',
    );
  });

  it('refuses an output that is an input under another name', () => {
    const input = saved('');
    fs.symlinkSync(input, join(folder, 'soft'));
    fs.linkSync(input, join(folder, 'hard'));
    for (const name of ['file.json', 'soft', 'hard']) {
      expect(() => refuseToOverwrite(join(folder, name), ['missing', input])).toThrow(
        `would overwrite the input, ${input}`,
      );
    }
    for (const output of [join(folder, 'new'), '-', '/dev/null', undefined]) {
      expect(() => refuseToOverwrite(output, [input, '/dev/null'])).not.toThrow();
    }
  });
});

describe('folders', () => {
  it('gives up at once where no folder can be made', () => {
    expect(() => makeFolder('/proc/none/.cache/gpu-sdk')).toThrow('cannot write /proc/none');
  });

  it('lists files in order through links, and enters each folder once', () => {
    makeFolder(join(folder, 'b/.git'));
    for (const name of ['b/z', 'b/.git/x', 'a']) fs.writeFileSync(join(folder, name), '');
    for (const [target, name] of [
      ['..', 'b/up'],
      ['a', 'c'],
      ['nowhere', 'd'],
    ])
      fs.symlinkSync(target, join(folder, name));
    const files = listFiles(folder, { skip: (name) => name === '.git' });
    expect(files.map(({ name }) => name)).toEqual(['a', 'b/z', 'c', 'd']);
    expect(files.map(({ identity }) => identity === files[0].identity)).toEqual([true, false, true, false]);
    expect(files[3].identity).toBeUndefined();
  });

  it('reports what it cannot read, and goes on', () => {
    fs.symlinkSync('loop', join(folder, 'loop'));
    saved('');
    const problems = [];
    expect(listFiles(folder, { onError: (error, name) => problems.push([name, error.code]) })).toHaveLength(
      1,
    );
    expect(problems).toEqual([['loop', 'file-unreadable']]);
    expect(() => listFiles(folder)).toThrow('cannot read');
  });
});
