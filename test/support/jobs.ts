import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { build } from '../../main/build/build';
import { terminalText } from '../../main/jobs/context';
import { portProject } from '../../main/port';
import { verify } from '../../main/verify/verify';

/** A folder with these files that lasts until the test ends. A text that starts with `#!` is made executable. */
export function folderWith(files = {}, folder = scratchFolder()) {
  for (const [name, text] of Object.entries<string>(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode: String(text).startsWith('#!') ? 0o755 : 0o644 });
  }
  return folder;
}

function scratchFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'portwright-test-')));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A job context that keeps what a terminal would show (`log`) and what programs printed (`stdout`). */
export function recorder() {
  const controller = new AbortController();
  const context = {
    log: '',
    stdout: '',
    signal: controller.signal,
    cancel: () => controller.abort(),
    output(event) {
      const text = Buffer.from(terminalText(event, false)).toString();
      context.log += text;
      if (event.kind === 'stdout') context.stdout += text;
    },
  };
  return context;
}

/** Ports a folder into a scratch folder, and builds it. Check with `expect(built.ok, built.log).toBe(true)`. */
export async function portAndBuild(source, target, request = {}) {
  const port = await portProject({ source, target, out: path.join(scratchFolder(), 'port') });
  const context = recorder();
  const result = await build({ folder: port.directory, ...request }, context);
  return { ...result, port, log: context.log };
}

/** Ports, builds, runs and compares with the folder's expected.txt, or else with the original. */
export async function portAndVerify(source, target, request = {}, options = {}) {
  const port = await portProject({ source, target, out: path.join(scratchFolder(), 'port'), ...options });
  const saved = path.join(source, 'expected.txt');
  const context = recorder();
  const result = await verify(
    { folder: port.directory, expect: fs.existsSync(saved) ? saved : undefined, ...request },
    context,
  );
  return { ...result, port, stdout: context.stdout, log: `${result.reason}\n${context.log}` };
}
