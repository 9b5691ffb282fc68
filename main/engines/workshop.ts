import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { JobContext } from '../jobs/context';
import { ask, runJob } from '../jobs/execute';
import { shell } from '../jobs/shell-text';
import { readIfThere } from '../port/files';
import { SourceTree } from '../port/source-tree';
import type { Located } from './locate';
import type { Workshop } from './types';

const FIND_CUDA = `for one in "$CUDA_PATH" "$CUDA_HOME" "$(dirname "$(command -v nvcc)")/.." /usr/local/cuda; do
  if [ -e "$one/include/cuda_runtime.h" ] && [ -z "\${one%%/*}" ]; then cd "$one" && exec pwd; fi
done`;

/** Texts hold one byte in each character. Written and read as UTF-8, any bytes are valid text and come back as they were. */
export async function inWorkshop<Result>(
  { host, env, program }: Located,
  context: JobContext,
  work: (workshop: Workshop) => Promise<Result>,
): Promise<Result> {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'portwright-engine-')));
  try {
    return await work({
      folder,
      run: (args) => runJob(host, { argv: [program, ...args], cwd: folder, env: { ...env, PYTHONUTF8: '1' } }, context),
      write(file, text) {
        fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
        fs.writeFileSync(path.join(folder, file), text);
      },
      read: (file) => readIfThere(path.join(folder, file), 'utf8'),
      list: (below) =>
        Array.from(new SourceTree().walk(path.join(folder, below)), (entry) =>
          path.relative(path.join(folder, below), entry.path),
        ),
      cudaFolder: async () => (await ask(host, { argv: shell(FIND_CUDA), env })).stdout.toString().trim() || undefined,
    });
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
