import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conflictsOf, resolveConflict } from '../../main/port';
import { diffLines, joinLines } from '../../main/port/line-diff';
import { conflictRegions, mergeTexts } from '../../main/port/merge';
import { contentsOf, cudaText, ported } from '../support/ports';

const SEED = 20_250_101;
const lineEdit = fc.record({ kind: fc.constantFrom('insert', 'replace', 'delete'), at: fc.nat(40) });

function edited(lines: string[], { kind, at }, line: string) {
  return lines.toSpliced(at % (lines.length + 1), Number(kind !== 'insert'), ...(kind === 'delete' ? [] : [line]));
}

const fewLines = fc.array(fc.constantFrom('a\n', 'b\n', '}\n', '\n', 'c\r\n'), { maxLength: 25 });

test('a diff turns one text into the other', () => {
  const property = fc.property(fewLines, fewLines, (a, b) => {
    let text = a;
    for (const { before, after } of diffLines(a, b).reverse())
      text = text.toSpliced(before.from, before.to - before.from, joinLines(b, after));
    expect(text.join('')).toBe(b.join(''));
  });
  fc.assert(property, { seed: SEED, numRuns: 2000 });
});

test('a merge has each new line of both sides once, in order', () => {
  const edits = fc.array(lineEdit, { maxLength: 6 });
  const property = fc.property(fewLines, edits, edits, (base, mine, theirs) => {
    const side = (list, name) => list.reduce((lines, edit, n) => edited(lines, edit, `${name} ${n}\n`), base).join('');
    const [yours, generated] = [side(mine, 'hand'), side(theirs, 'new')];
    const merged = mergeTexts(base.join(''), yours, generated);
    expect(merged.match(/hand \d/g)).toEqual(yours.match(/hand \d/g));
    expect(merged.match(/new \d/g)).toEqual(generated.match(/new \d/g));
    expect(conflictRegions(merged)).toHaveLength(merged.match(/<<<<<<</g)?.length ?? 0);
  });
  fc.assert(property, { seed: SEED, numRuns: 3000 });
});

test('no hand edit is lost over random edits to both sides', async () => {
  const file = fc.nat(9);
  const action = fc.oneof(
    { weight: 5, arbitrary: fc.record({ does: fc.constantFrom('hand', 'source'), file, edit: lineEdit }) },
    { weight: 2, arbitrary: fc.record({ does: fc.constantFrom('move', 'delete', 'add', 'own', 'resolve'), file }) },
  );
  const rounds = fc.array(fc.array(action, { minLength: 2, maxLength: 8 }), { minLength: 2, maxLength: 4 });
  const property = fc.asyncProperty(rounds, async (list) => {
    const { source, out, port, open } = await ported({ 'f0.cu': cudaText('a', 'b'), 'f1.cu': cudaText('c') });
    const pick = ({ folder }, n) => {
      const names = fs.readdirSync(folder).filter((name) => /^f\d\./.test(name));
      return names[n % names.length];
    };
    const change = (side, name, edit, line) =>
      side.write(name, edited(side.read(name).split(/(?<=\n)/), edit, line).join(''));
    const handLines = () =>
      (
        Object.values(contentsOf(out.folder))
          .join('\n')
          .match(/hand \d+/g) ?? []
      ).sort();
    let count = 0;
    for (const actions of list) {
      for (const { does, file, edit } of actions) {
        const [from, to, other] = [pick(source, file), pick(out, file), `f${file % 4}`];
        if (does === 'hand' && to) change(out, to, edit, `// hand ${count++}\n`);
        if (does === 'source' && from) change(source, from, edit, `cudaFree(p${count++});\n`);
        if (does === 'move' && from) fs.renameSync(source.at(pick(source, file + 1)), source.at(`${other}.cu`));
        if (does === 'delete' && from) source.remove(from);
        if (does === 'add') source.write(`${other}.cu`, cudaText(`k${count++}`));
        if (does === 'own' && !out.has(`${other}.cpp`)) out.write(`${other}.cpp`, `// hand ${count++}\n`);
        if (does === 'resolve') for (const one of conflictsOf(open())) resolveConflict(open(), one.file, 'both');
      }
      const [before, original] = [handLines(), contentsOf(source.folder)];
      await port();
      expect([...new Set(handLines())]).toEqual([...new Set(before)]);
      expect(contentsOf(source.folder)).toEqual(original);
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: 50 });
});
