// Turns a move into edits.
import { applyEdits, type EditList } from '../../edits';
import { languageOf } from '../../languages';
import { indentAt, lineEndOf } from '../../syntax/lines';
import type { FunctionOutline } from '../../syntax/outline';
import { firstAfter } from '../../syntax/spans';
import { NONE, type Span } from '../../syntax/tokens';
import type { Edit } from '../../types';
import { nameEndingAt } from '../operands';
import { reachable, type Region, type SourceFile } from '../source-file';
import { insertBeforeStatement } from '../statement-edits';
import type { Callees } from './callees';
import { RANDOM } from './library';
import type { Move } from './plan';
import type { Step } from './steps';

/** Writes the moves of one file, once the names in it are translated. */
export class MoveWriter {
  private readonly translated: Edit[];
  private readonly isC: boolean;
  /** The number in the name of the latest variable of each function or macro. */
  private readonly lastNumbers = new Map<FunctionOutline | Region, number>();

  constructor(
    private readonly callees: Callees,
    file: SourceFile,
    private readonly edits: EditList,
    private readonly rule: string,
  ) {
    this.translated = edits.finish();
    this.isC = [...reachable([file], 'includedBy')].some(({ path }) => languageOf(path) === 'c');
  }

  write(region: Region, move: Move): void {
    const { tokens } = region;
    const { edits, rule } = this;
    const [start, end] = [tokens.start(move.from), tokens.end(move.to - 1)];
    const uses: Edit[] = [];
    const declarations = move.steps.map((step) => this.declare(region, step, uses));
    for (const use of uses) edits.replace(use.start, use.end, use.text, rule);
    const opensLine = tokens.source.slice(tokens.end(move.from - 1), start).includes('\n');
    const hasLines = move.place === 'statement' && !region.macro && opensLine;
    const gap = hasLines ? lineEndOf(tokens.source) + indentAt(tokens.source, start) : ' ';
    const text = declarations.map((one) => one + gap).join('');
    if (move.place === 'expression') edits.insert(start, `({ ${text}`, rule);
    else insertBeforeStatement(edits, region, move, move.place === 'statement' ? text : `{ ${text}`, rule);
    if (move.place !== 'statement') edits.insert(end, move.place === 'expression' ? '; })' : ' }', rule);
  }

  /** Returns the step's declaration, and leaves its use in `uses` in place of any inside it. */
  private declare(region: Region, step: Step, uses: Edit[]): string {
    const { tokens } = region;
    const [start, end] = [tokens.start(step.from), tokens.end(step.to - 1)];
    const inner = uses.filter((use) => use.start >= start && use.end <= end);
    for (const use of inner) uses.splice(uses.indexOf(use), 1);
    const value = this.textOf(region, start, end, inner);
    const name = this.freshName(region, step);
    const returns = (type: RegExp): boolean =>
      step.callee !== undefined && this.callees.returns(region, step.callee, type);
    const isMoved = returns(/unique_ptr\b.*>$|&&$/s);
    uses.push({ start, end, text: isMoved ? `std::move(${name})` : name, rule: this.rule });
    if (this.isC) return `const __typeof__(${value}) ${name} = ${value};`;
    const isReferredTo =
      (returns(/&$/) || tokens.at(step.from) === '++' || tokens.at(step.from) === '--') && this.isBound(region, step);
    return `${isReferredTo ? 'auto &&' : isMoved ? 'auto ' : 'const auto '}${name} = ${value};`;
  }

  /** Whether an address or a reference is taken of what a step gives. */
  private isBound(region: Region, { from, to }: Span): boolean {
    const { tokens } = region;
    if (tokens.at(from - 1) === '&') return /^[(,]$/.test(tokens.at(from - 2));
    if (!/^[(,]$/.test(tokens.at(from - 1)) || !/^[),]$/.test(tokens.at(to))) return false;
    let close = to;
    while (close < tokens.length && tokens.at(close) !== ')') close = tokens.skip(close);
    const open = tokens.partner(close);
    const position = tokens.arguments(open).findIndex((one) => one.from === from);
    const name = nameEndingAt(region, open - 1);
    const bodies = (name !== NONE && this.callees.at(region, name)?.bodies) || [];
    return bodies.some(({ region: home, parameters }) => {
      const parameter = parameters !== NONE && home.tokens.arguments(parameters)[position];
      return parameter && home.tokens.find('&', parameter) !== NONE;
    });
  }

  /** A range with its names translated and some replacements made. What is inserted at its ends stays outside. */
  private textOf({ tokens }: Region, start: number, end: number, replacements: Edit[]): string {
    const { translated } = this;
    const inside = translated
      .slice(firstAfter(translated, start - 1), firstAfter(translated, end - 1))
      .filter((edit) => edit.end > start && edit.end <= end)
      .filter((edit) => !replacements.some((one) => edit.start < one.end && edit.end > one.start));
    const shifted = [...inside, ...replacements]
      .sort((one, other) => one.start - other.start || one.end - other.end)
      .map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
    return applyEdits(tokens.source.slice(start, end), shifted);
  }

  private freshName(region: Region, { from, changes }: Step): string {
    const owner = region.functionAt(from) ?? region;
    const stem = changes.includes(RANDOM) ? 'draw' : 'value';
    let number = (this.lastNumbers.get(owner) ?? 0) + 1;
    while (region.tokens.has(`${stem}_${number}`)) number++;
    this.lastNumbers.set(owner, number);
    return `${stem}_${number}`;
  }
}
