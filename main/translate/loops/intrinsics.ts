import { wordSet } from '../syntax/spans';
import type { Access } from './model';

/** Fortran functions that apply to each element of an array argument. */
export const FORTRAN_ELEMENTAL = wordSet(`
  abs achar acos acosh aimag aint anint asin asinh atan atan2 atanh btest ceiling char cmplx conjg cos cosh dble dim
  dprod erf erfc exp exponent floor fraction gamma hypot iachar iand ibclr ibits ibset ichar ieor int ior ishft ishftc
  log log10 log_gamma logical max merge min mod modulo nint not popcnt real scale shiftl shiftr sign sin sinh sqrt tan tanh
  alog alog10 amax1 amin1 amod dabs dacos dasin datan datan2 dcmplx dconjg dcos dcosh dexp dfloat dimag dlog dlog10 dmax1
  dmin1 dmod dreal dsign dsin dsinh dsqrt dtan dtanh float iabs idint ifix isign isnan max0 min0 sngl cdabs cdexp`);

/** Fortran functions that look at an argument's type or shape, and not at its values. */
export const FORTRAN_INQUIRY = wordSet(
  'size lbound ubound kind huge tiny epsilon len bit_size allocated associated present digits precision selected_real_kind selected_int_kind',
);

const FORTRAN_TRANSFORMATIONAL = wordSet(
  'sum product maxval minval maxloc minloc count any all dot_product matmul norm2 transpose reshape spread shape transfer cshift',
);

const C_MATHS = wordSet(`
  abs labs llabs acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1 fabs fdim floor
  fma fmax fmin fmod hypot isfinite isinf isnan ldexp lgamma llround log log10 log1p log2 lrint lround max min nearbyint pow
  remainder rint round sin sinh sqrt tan tanh tgamma trunc cabs cexp cimag conj creal csqrt real imag norm`);

/** Whether a call is to a standard function that reads nothing but its arguments and changes nothing. */
export function isPureIntrinsic(language: 'c' | 'fortran', name: string): boolean {
  if (language === 'fortran')
    return FORTRAN_ELEMENTAL.has(name) || FORTRAN_INQUIRY.has(name) || FORTRAN_TRANSFORMATIONAL.has(name);
  return C_MATHS.has(name) || (/[fl]$/.test(name) && C_MATHS.has(name.slice(0, -1)));
}

export function isImpureFortranCall({ mode, name }: Access): boolean {
  return mode === 'call' && !isPureIntrinsic('fortran', name);
}
