// Loaded ahead of the command line. At the INTERRUPT_AT-th change to the disk, and halfway through it if it writes
// text, the process is killed; or, with DISK_FULL set, that write and all later ones fail.
import fs from 'node:fs';

let left = Number(process.env.INTERRUPT_AT);
const isFull = Boolean(process.env.DISK_FULL);
const growing = ['writeFileSync', 'mkdirSync', 'symlinkSync'];

for (const name of isFull ? growing : [...growing, 'renameSync', 'rmSync', 'rmdirSync', 'unlinkSync', 'chmodSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (left-- > 0) return real(...args);
    if (name === 'writeFileSync') real(args[0], args[1].slice(0, args[1].length / 2));
    if (!isFull) process.kill(process.pid, 'SIGKILL');
    throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC', syscall: 'write' });
  };
}
