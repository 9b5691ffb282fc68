import { StreamLanguage, type StreamParser, syntaxHighlighting } from '@codemirror/language';
import { cpp } from '@codemirror/legacy-modes/mode/clike';
import { cmake } from '@codemirror/legacy-modes/mode/cmake';
import { fortran } from '@codemirror/legacy-modes/mode/fortran';
import { python } from '@codemirror/legacy-modes/mode/python';
import { shell } from '@codemirror/legacy-modes/mode/shell';
import { EditorState, type Extension } from '@codemirror/state';
import { highlightSpecialChars } from '@codemirror/view';
import { tagHighlighter, tags } from '@lezer/highlight';
import type { Language } from '../../main/translate/languages';
import { TAB_SIZE } from './wrapping';

export const syntaxColours = tagHighlighter([
  { tag: tags.comment, class: 'syntax-comment' },
  { tag: [tags.keyword, tags.meta], class: 'syntax-keyword' },
  { tag: tags.string, class: 'syntax-string' },
  { tag: [tags.number, tags.atom, tags.bool], class: 'syntax-constant' },
  { tag: [tags.typeName, tags.standard(tags.variableName)], class: 'syntax-type' },
  { tag: [tags.definition(tags.variableName), tags.special(tags.variableName)], class: 'syntax-name' },
]);

const plain: StreamParser<unknown> = { token: (stream) => (stream.skipToEnd(), null) };

// Token modes, since a full C++ grammar loses its way in CUDA's launches and in macros.
const MODES: Record<Language, StreamParser<unknown>> = {
  cuda: cpp,
  c: cpp,
  'c++': cpp,
  'c-header': cpp,
  fortran,
  make: shell,
  cmake,
  python,
};

/** A byte that is not UTF-8 is kept as it is, and drawn as the Latin-1 letter that it most likely means. */
function drawSpecial(code: number, description: string | null, placeholder: string): HTMLElement {
  const raw = code >= 0xdc80 && code <= 0xdcff;
  return Object.assign(document.createElement('span'), {
    className: 'special-character',
    textContent: raw && code >= 0xdca0 ? String.fromCharCode(code & 0xff) : placeholder,
    title: raw ? `Byte 0x${(code & 0xff).toString(16)}, not UTF-8` : (description ?? ''),
  });
}

export function textSetup(language: Language | undefined): Extension {
  return [
    StreamLanguage.define(language ? MODES[language] : plain),
    syntaxHighlighting(syntaxColours),
    EditorState.tabSize.of(TAB_SIZE),
    // A stray carriage return is part of the file, and no line end.
    EditorState.lineSeparator.of('\n'),
    highlightSpecialChars({ addSpecialChars: /[\udc80-\udcff]/u, render: drawSpecial }),
  ];
}
