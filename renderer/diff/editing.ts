import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { indentUnit } from '@codemirror/language';
import { search, searchKeymap } from '@codemirror/search';
import type { ChangeSpec, Extension } from '@codemirror/state';
import { EditorView, keymap, panels } from '@codemirror/view';
import { diffLines } from 'diff';

/** Undo, search and keys for the side that can be edited. Indentation follows the file's own. */
export function editing(text: string, searchPlace: HTMLElement): Extension {
  return [
    history(),
    search({ top: true, scrollToMatch: (range) => EditorView.scrollIntoView(range, { y: 'center' }) }),
    panels({ topContainer: searchPlace }),
    indentUnit.of(/^(\t| {2,8})[^\s*]/m.exec(text)?.[1] ?? '  '),
    EditorView.clipboardInputFilter.of((pasted) => pasted.replaceAll('\r\n', '\n')),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
  ];
}

/** Turns one text into another line by line, so that the cursor and the scroll position stay where they were. */
export function changesBetween(before: string, after: string): ChangeSpec {
  const parts = diffLines(before, after, { timeout: 30 });
  if (!parts) return { from: 0, to: before.length, insert: after };
  let from = 0;
  return parts.flatMap(({ added, removed, value }) => {
    if (added) return { from, insert: value };
    from += value.length;
    return removed ? { from: from - value.length, to: from } : [];
  });
}
