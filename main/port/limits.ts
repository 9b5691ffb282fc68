const MIB = 1024 * 1024;

export const LIMITS = {
  /** A larger source file is mirrored as data. */
  sourceBytes: 32 * MIB,
  /** Larger data is linked, not copied. */
  copiedBytes: 16 * MIB,
  files: 200_000,
  nesting: 64,
};

export const inMebibytes = (bytes: number): string => `${bytes / MIB} MiB`;
