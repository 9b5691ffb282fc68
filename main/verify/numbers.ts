import type { Comparison } from '../build/settings-schema';

export interface Tolerance {
  relative: number;
  absolute: number;
}

export const DEFAULT_TOLERANCE: Tolerance = { relative: 1e-5, absolute: 1e-8 };

/** Below this, a value that a program calls its error is rounding noise. */
const NOISE = 1e-4;
const SINGLE_PRECISION_NOISE = 1e-6;

export const valueOf = (text: string): number => Number(text.replace(/[dD]/, 'e'));

/** The tolerance of a whole text. The default absolute one shrinks with it, lest all results of 1e-19 be equal. */
export function toleranceFor({ relative, absolute }: Comparison, largest: number): Tolerance {
  return {
    relative: relative ?? DEFAULT_TOLERANCE.relative,
    absolute: absolute ?? DEFAULT_TOLERANCE.absolute * Math.min(1, largest || 1),
  };
}

export function isWithin(expected: number, actual: number, { relative, absolute }: Tolerance): boolean {
  return Math.abs(actual - expected) <= absolute + relative * Math.abs(expected);
}

/** Two values on either side of a rounding boundary print one apart. That counts only where enough digits are shown. */
export function differInLastPlace(expected: string, actual: string): boolean {
  const [, whole, decimals, exponent = '0'] = /(\d*)\.(\d+)(?:[eEdD](.+))?/.exec(expected) ?? [];
  if (!decimals) return false;
  const significant = (whole + decimals).replace(/^0+/, '').length;
  const unit = 10 ** (Number(exponent) - decimals.length);
  return (
    (significant >= 5 || (decimals.length >= 6 && !/[eEdD]/.test(expected))) &&
    Math.abs(valueOf(actual) - valueOf(expected)) < 1.5 * unit
  );
}

/** An error of 1.2e-7 on one device is 2.4e-7 on the next. It may shrink, or grow tenfold, while it stays small. */
export function areBothNoise(expected: number, actual: number): boolean {
  const [a, b] = [Math.abs(expected), Math.abs(actual)];
  return a < NOISE && b < NOISE && b <= (a === 0 ? SINGLE_PRECISION_NOISE : 10 * a);
}
