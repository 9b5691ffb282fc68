import type { IBufferCellPosition, ILink, ILinkProvider, Terminal } from '@xterm/xterm';
import { request } from '../bridge';
import { openPlace } from '../state/document';
import { useProject } from '../state/project';
import { reportError } from '../state/ui';

/** A path, with `:line:column` as GCC and Clang write it or `(line)` as nvcc does. */
const PATH = /([^\s:()'"`<>|;,=]+)(?::(\d+)(?::(\d+))?|\((\d+)\))?/g;
const MOST_WRAPPED_ROWS = 10;

/** The whole line that a row is part of, with the cell of each character. */
function lineAround(terminal: Terminal, row: number): { text: string; cells: IBufferCellPosition[] } {
  const buffer = terminal.buffer.active;
  let first = row;
  while (buffer.getLine(first)?.isWrapped && row - first < MOST_WRAPPED_ROWS) first--;
  let text = '';
  const cells: IBufferCellPosition[] = [];
  for (let y = first; y === first || (buffer.getLine(y)?.isWrapped && y - row < MOST_WRAPPED_ROWS); y++) {
    for (let x = 0; x < terminal.cols; x++) {
      const cell = buffer.getLine(y)?.getCell(x);
      if (cell?.getWidth()) text += cell.getChars() || ' ';
      while (cells.length < text.length) cells.push({ x: x + 1, y: y + 1 });
    }
  }
  return { text, cells };
}

/** Makes links of the paths that name a file of the project. */
export function pathLinks(terminal: Terminal): ILinkProvider {
  const find = async (row: number): Promise<ILink[]> => {
    const { text, cells } = lineAround(terminal, row - 1);
    const matches = [...text.matchAll(PATH)].filter((match) => /[./]\w|makefile/i.test(match[1]));
    if (matches.length === 0 || !useProject.getState().project) return [];
    const places = await request(
      'file:locate',
      matches.map((match) => match[1]),
    );
    return matches.flatMap((match, index) => {
      const place = places[index];
      if (!place) return [];
      const [line, column] = [Number(match[2] ?? match[4]) || undefined, Number(match[3]) || undefined];
      return {
        text: match[0],
        range: { start: cells[match.index], end: cells[match.index + match[0].length - 1] },
        activate: () => void openPlace({ ...place, line, column }).catch(reportError),
      };
    });
  };
  return { provideLinks: (row, answer) => void find(row).then(answer, () => answer(undefined)) };
}
