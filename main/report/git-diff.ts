import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { diffLines, splitLines, type LineChange } from '../port/line-diff';
import type { LineRange } from '../port/types';
import { pathAsText } from '../translate/build-files/words';

/** One side of a file's change. `text` holds bytes; for a link, where it leads. */
export interface Version {
  path: string;
  text: string;
  mode: '100644' | '100755' | '120000';
}

export const CONTEXT_LINES = 3;
const BASE85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';

function quoted(path: string): string {
  const bytes = pathAsText(path);
  const escaped = bytes.replace(/[^ !#-[\]-~]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`);
  return escaped === bytes && !bytes.includes(' ') ? bytes : `"${escaped}"`;
}

function hunks(before: string, after: string): string {
  const [a, b] = [splitLines(before), splitLines(after)];
  const groups: LineChange[][] = [];
  for (const change of diffLines(a, b)) {
    const last = groups.at(-1)?.at(-1);
    if (last && change.before.from - last.before.to <= 2 * CONTEXT_LINES) groups.at(-1)!.push(change);
    else groups.push([change]);
  }
  const marked = (mark: string, lines: string[], { from, to }: LineRange): string =>
    lines
      .slice(from, to)
      .map((line) => mark + (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`))
      .join('');
  return groups
    .map((changes) => {
      const [first, last] = [changes[0], changes.at(-1)!];
      const lead = Math.min(CONTEXT_LINES, first.before.from);
      const trail = Math.min(CONTEXT_LINES, a.length - last.before.to);
      const span = (side: keyof LineChange): string => {
        const count = last[side].to + trail - first[side].from + lead;
        return `${first[side].from - lead + Number(count > 0)},${count}`;
      };
      const body = changes.map(({ before, after }, index) => {
        const context = { from: changes[index - 1]?.before.to ?? before.from - lead, to: before.from };
        return marked(' ', a, context) + marked('-', a, before) + marked('+', b, after);
      });
      return `@@ -${span('before')} +${span('after')} @@\n${body.join('')}${marked(' ', a, { from: last.before.to, to: last.before.to + trail })}`;
    })
    .join('');
}

function newBinaryFile(text: string): string {
  const bytes = Buffer.from(text, 'latin1');
  const packed = deflateSync(bytes);
  let lines = '';
  for (let at = 0; at < packed.length; at += 52) {
    const length = Math.min(52, packed.length - at);
    const padded = Buffer.concat([packed.subarray(at, at + length), Buffer.alloc(3)]);
    lines += BASE85[9 + length];
    for (let word = 0; word < length; word += 4) {
      for (let power = 4; power >= 0; power--)
        lines += BASE85[Math.floor(padded.readUInt32BE(word) / 85 ** power) % 85];
    }
    lines += '\n';
  }
  const blob = createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
  return `index ${'0'.repeat(40)}..${blob}\nGIT binary patch\nliteral ${bytes.length}\n${lines}\n`;
}

/** One file's part of a patch in Git's format; '' if nothing changes. */
export function gitDiff(before: Version | undefined, after: Version | undefined): string {
  if (before?.path === after?.path && before?.text === after?.text) return '';
  const [from, to] = [quoted(`a/${(before ?? after)!.path}`), quoted(`b/${(after ?? before)!.path}`)];
  let heading = `diff --git ${from} ${to}\n`;
  if (!before) heading += `new file mode ${after!.mode}\n`;
  else if (!after) heading += `deleted file mode ${before.mode}\n`;
  else if (before.path !== after.path)
    heading += `rename from ${quoted(before.path)}\nrename to ${quoted(after.path)}\n`;
  if (!before && after!.text.includes('\0')) return heading + newBinaryFile(after!.text);
  const body = hunks(before?.text ?? '', after?.text ?? '');
  return body ? `${heading}--- ${before ? from : '/dev/null'}\n+++ ${after ? to : '/dev/null'}\n${body}` : heading;
}
