// Code that needs threads or warps to be scheduled apart. NVIDIA GPUs do that; a wavefront runs its two warps, and
// the two sides of a branch, one after the other, so such code hangs or exchanges the wrong values.
import { Space } from '../cuda/project-index';
import type { Region } from '../cuda/source-file';
import type { FunctionOutline } from '../syntax/outline';
import { parseStatement, type Statement } from '../syntax/statements';
import { NONE, type Span } from '../syntax/tokens';
import { type FilePort, Site } from './port';
import { WARP_FUNCTION } from './warps';

/** Within what a value is the same for all threads. */
const Varies = { never: 0, byWarp: 1, byThread: 2, byLane: 3 } as const;
const DEEPEST_DEFINITION = 6;
const DEEPEST_CALL = 3;
const BARRIER = /^__syncthreads/;
const MEETS = /__syncthreads|_sync\b|__syncwarp/;
const MAY_WAIT = new RegExp(`${MEETS.source}|atomicCAS|atomicExch|volatile`);
const WARP_WIDTH = /^(?:32u?|\w*warp_?(?:size|sz)\w*)$/i;

/** How an expression varies, as far as `threadIdx` can be followed through the initialisers of locals. */
function variation(region: Region, { from, to }: Span, depth = 0): number {
  const { tokens } = region;
  let most: number = Varies.never;
  for (let at = from; at < to; at++) {
    const word = tokens.at(at);
    let own: number = Varies.never;
    let after = at + 1;
    if (word === '(' || word === '[') {
      // What is loaded or returned may well be the same for all.
      if (word === '(' && !tokens.isName(at - 1)) own = variation(region, tokens.inside(at), depth);
      after = tokens.skip(at);
    } else if (word === 'threadIdx') {
      [own, after] = [tokens.at(at + 2) === 'x' ? Varies.byThread : Varies.byWarp, at + 3];
    } else if (
      tokens.isName(at) &&
      tokens.at(at + 1) !== '[' &&
      tokens.at(at - 1) !== '.' &&
      depth < DEEPEST_DEFINITION
    ) {
      const initializer = region.localsAt(at).resolve(at)?.declarator.initializer;
      if (initializer && initializer.to <= at) own = variation(region, initializer, depth + 1);
    }
    const [operator, operand] = [tokens.at(after), tokens.at(after + 1)];
    if (own && (operator === '/' || operator === '>>')) own = Varies.byWarp;
    if (own === Varies.byThread && (operator === '%' || operator === '&')) {
      if (Number.parseInt(operand) < 32 + Number(operator === '%') || WARP_WIDTH.test(operand)) own = Varies.byLane;
    }
    most = Math.max(most, own);
    at = after - 1;
  }
  return most;
}

/** For `threadIdx.x < 48` and its like, the number at which the threads part. */
function boundary({ tokens }: Region, { to }: Span): number {
  const isInclusive = /^(?:<=|>)$/.test(tokens.at(to - 2));
  return /^[<>]=?$/.test(tokens.at(to - 2)) ? Number(tokens.at(to - 1)) + Number(isInclusive) : NaN;
}

class FunctionCheck {
  constructor(
    private readonly out: FilePort,
    private readonly region: Region,
    private readonly outline: FunctionOutline,
  ) {}

  run(): void {
    const visit = (statement: Statement): void => {
      if (statement.kind === 'if') this.checkBranch(statement);
      else if (statement.kind === 'while' || statement.kind === 'do') this.checkLoop(statement);
      statement.children.forEach(visit);
    };
    this.region.localsOf(this.outline).statements.forEach(visit);
  }

  private find(pattern: RegExp, { from, to }: Span): number {
    for (let at = from; at < to; at++)
      if (pattern.test(this.region.tokens.at(at)) && !this.region.isDead(at)) return at;
    return NONE;
  }

  private stop(at: number, subject: string): void {
    new Site(this.out, this.region, at).stop('hip-lockstep', subject);
  }

  private checkBranch({ from, head, children: [taken, other] }: Statement): void {
    if (!other) return;
    const { region } = this;
    const both = (pattern: RegExp): number[] =>
      this.find(pattern, other) === NONE
        ? []
        : [taken, other].map((side) => this.find(pattern, side)).filter((at) => at !== NONE);
    const edge = boundary(region, head);
    if (both(BARRIER).length === 2) {
      const varies = variation(region, head);
      if (varies && !(varies === Varies.byThread && edge % 64 === 0)) {
        return this.stop(from, 'Threads meet at a barrier from both sides of this branch.');
      }
    }
    const calls = both(WARP_FUNCTION);
    const wholeMask = (at: number): string => {
      const [mask] = region.tokens.arguments(at + 1);
      const isConstant = mask && !region.localsAt(at).resolve(mask.from) && this.find(/^\($/, mask) === NONE;
      return region.tokens.at(at).endsWith('_sync') && isConstant
        ? region.tokens.text(mask)
        : region.tokens.at(at) === '__syncwarp' && !mask
          ? 'all'
          : '';
    };
    if (calls.length < 2 || !wholeMask(calls[0]) || wholeMask(calls[0]) !== wholeMask(calls[1])) return;
    const varies = variation(region, head);
    if (varies === Varies.byLane || (varies === Varies.byThread && edge % 32 > 0)) {
      this.stop(from, 'The lanes of a warp meet from both sides of this branch.');
    }
  }

  private checkLoop(loop: Statement): void {
    const { region } = this;
    const { tokens } = region;
    const [body] = loop.children;
    if (!body) return;
    const isIdle = tokens
      .slice(body.from, body.to)
      .every((word, at) => !tokens.isName(body.from + at) || /^(?:__nanosleep|__threadfence\w*|continue)$/.test(word));
    const tries = this.find(
      /^atomic(?:CAS|Exch)$/,
      loop.kind === 'do' && body.to - body.from < 24 && this.find(/^if$/, body) === NONE ? loop : loop.head,
    );
    if (tries !== NONE) {
      const values = tokens
        .arguments(tries + 1)
        .slice(1)
        .map((one) => tokens.text(one));
      const isLock =
        values.length > 0 &&
        values.every((value) => /^(?:-?\d\w*|true|false|[A-Z_]+)$/.test(value)) &&
        values[0] !== values[1];
      if (isLock && !this.isForOneThread(tries, 0))
        this.stop(loop.from, 'Several threads of a block may spin on this lock.');
      return;
    }
    for (let at = loop.head.from; isIdle && at < loop.head.to; at++) {
      const specifiers = region.localsAt(at).resolve(at)?.declaration.specifiers;
      if (specifiers && this.find(/^__shared__$/, specifiers) !== NONE) {
        return this.stop(loop.from, 'This loop waits for another thread of the block.');
      }
    }
  }

  /** Whether at most one thread of a block gets to `at`, here or by every call of this function. */
  private isForOneThread(at: number, depth: number): boolean {
    const { region, outline, out } = this;
    const picks = ({ head }: Statement, sign: RegExp): boolean =>
      this.find(sign, head) !== NONE && variation(region, head) === Varies.byThread;
    for (let level: readonly Statement[] = region.localsOf(outline).statements; level.length > 0;) {
      const leaves = (one: Statement): boolean =>
        one.kind === 'if' && one.to <= at && this.find(/^return$/, one) !== NONE && picks(one, /^(?:!=|>)$/);
      const round = level.find(({ from, to }) => from <= at && at < to);
      if (level.some(leaves) || (round?.kind === 'if' && at < round.children[0]?.to && picks(round, /^(?:==|!)$/)))
        return true;
      level = round?.children ?? [];
    }
    const { index } = out.port;
    const isKernel = index.spaceOf(region, outline) & Space.kernel;
    const uses = index.files.flatMap(({ code }) =>
      code.tokens.placesOf(outline.name).flatMap((use) => {
        const caller = code.functionAt(use);
        return caller && caller.nameIndex !== use && caller !== outline ? { code, caller, use } : [];
      }),
    );
    if (uses.length === 0) return !isKernel;
    return uses.every(({ code, caller, use }) =>
      isKernel
        ? /^<<<[^,]*,\s*1\s*[,>]/.test(code.tokens.text({ from: use + 1, to: caller.to }))
        : depth < DEEPEST_CALL && new FunctionCheck(out, code, caller).isForOneThread(use, depth + 1),
    );
  }
}

export function checkLockstep(out: FilePort, region: Region): void {
  for (const outline of region.outline.functions) {
    const { tokens } = region;
    const { body, to } = outline;
    if (body === NONE || !(out.port.index.spaceOf(region, outline) & (Space.kernel | Space.device))) continue;
    const isMeeting = (at: number): boolean => MEETS.test(tokens.text(parseStatement(tokens, at + 1, to)));
    const hasLoop = tokens.indexOf('while', body, to) !== NONE && MAY_WAIT.test(tokens.text(outline));
    if (hasLoop || tokens.placesOf('else', body, to).some(isMeeting)) new FunctionCheck(out, region, outline).run();
  }
}
