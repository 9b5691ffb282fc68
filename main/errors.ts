/** The work failed for a reason that the user can act on. The message names the cause and the next step. */
export class WorkError extends Error {
  override name = 'WorkError';
}

/** The call itself was wrong, as with a folder that does not exist. The command line exits with 2. */
export class UsageError extends WorkError {
  override name = 'UsageError';
}
