import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatOf, fromEditorText, toEditorText } from '../../main/app/worker/editor-text';

const bytesOf = (text) => Buffer.from(text).toString('latin1');

test('any bytes come back from the editor unchanged', () => {
  const piece = fc.oneof(
    fc.constantFrom('\r\n', '\n', '\r', 'a', '\xef\xbb\xbf', '\xed\xb2\x80', '\xc0\x80', '\xf4\x90\x80\x80'),
    fc.integer({ min: 0, max: 255 }).map((code) => String.fromCharCode(code)),
    fc.string({ unit: 'binary', maxLength: 2 }).map(bytesOf),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const bytes = pieces.join('');
      const text = JSON.parse(JSON.stringify(toEditorText(bytes)));
      expect(fromEditorText(text, formatOf(bytes))).toBe(bytes);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('UTF-8 is shown as its letters, without the mark or the carriage returns', () => {
  expect(toEditorText(bytesOf('\ufeff// Größe 😀\r\nx\r\n'))).toBe('// Größe 😀\nx\n');
});

test("a new line gets the file's line end, and a Latin-1 byte beside it stays", () => {
  const bytes = '// caf\xe9\r\nint x;\r\n';
  const edited = toEditorText(bytes).replace('int x;', 'int x;\nint y;');
  expect(fromEditorText(edited, formatOf(bytes))).toBe('// caf\xe9\r\nint x;\r\nint y;\r\n');
});
