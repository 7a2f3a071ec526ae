import { exec } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, posix } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { serveCli } from '../apps/cli/src/testing/built-cli.ts';
import { copyCheckout, plainEnv } from './testing/checkout.ts';

/** Follows the Dockerfile with a folder for each stage, and this machine's Node in place of the base image. */
async function followDockerfile(folder) {
  const text = readFileSync(join(import.meta.dirname, 'Dockerfile'), 'utf8');
  let stage;
  for (const [, instruction, rest] of text.matchAll(/^([A-Z]+) (.*)$/gm)) {
    const words = rest.split(' ');
    const inside = (path) => join(stage.root, posix.resolve(stage.WORKDIR, path));
    if (instruction === 'FROM') {
      stage = { root: join(folder, words[2] ?? 'image'), WORKDIR: '/', env: {} };
    } else if (instruction === 'RUN') {
      await promisify(exec)(rest, { cwd: inside('.'), env: { ...plainEnv(), ...stage.env } });
    } else if (instruction === 'COPY' && rest === '. .') {
      copyCheckout(inside('.'));
    } else if (instruction === 'COPY') {
      const target = words.pop();
      const from = join(folder, words.shift().replace('--from=', ''));
      for (const path of words)
        cpSync(join(from, path), inside(target.endsWith('/') ? target + basename(path) : target), {
          recursive: true,
        });
    } else if (instruction === 'ENV') {
      Object.assign(stage.env, Object.fromEntries(words.map((word) => word.split('='))));
    } else {
      stage[instruction] = rest.startsWith('[') ? JSON.parse(rest) : rest;
    }
  }
  return stage;
}

test(
  "the image's steps and its command work for a user who is not root and writes nothing",
  { timeout: 600_000 },
  async () => {
    const folder = mkdtempSync(join(tmpdir(), 'taintmap-image-'));
    onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
    chmodSync(folder, 0o755);
    const image = await followDockerfile(folder);
    rmSync(join(folder, 'build'), { recursive: true });
    const [program, script] = image.ENTRYPOINT;
    // The user may have no right to the folder that this machine's Node is in.
    mkdirSync(join(image.root, 'bin'));
    cpSync(process.execPath, join(image.root, 'bin', program));
    const files = () =>
      readdirSync(image.root, { recursive: true }).map((path) => [
        path,
        statSync(join(image.root, path)).mtimeMs,
      ]);
    const before = files();

    const [uid, gid] = image.USER.split(':').map(Number);
    expect(uid).toBeGreaterThan(0);
    const [, ...flags] = image.CMD;
    const server = await serveCli([...flags, '--host', '127.0.0.1', '--port', '0', '--demo'], {
      command: [join(image.root, 'bin', program), join(image.root, script)],
      cwd: join(image.root, image.WORKDIR),
      env: { ...image.env, HOME: image.root, TMPDIR: image.root, XDG_STATE_HOME: undefined },
      ...(process.getuid() === 0 && { uid, gid }),
    });
    onTestFinished(() => server.stop());
    await server.ready();

    expect(await server.json('/status')).toMatchObject({ ready: true, edit: { allowed: false } });
    expect(await server.json('/sources/demo/history')).toMatchObject({ edits: [] });
    const [asset] = /\/assets\/[^"]+\.js/.exec(await (await fetch(server.origin)).text());
    expect((await fetch(server.origin + asset)).status).toBe(200);
    expect(await server.stop()).toMatchObject({ code: 0 });
    expect(files()).toEqual(before);
  },
);
