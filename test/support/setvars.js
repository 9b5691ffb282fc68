/**
 * A stand-in for oneAPI's setvars.sh that loads the real compiler. It has the traps that Intel documents: it reads
 * its caller's arguments, uses unset variables, chatters, and does nothing when it seems to have run already.
 */
export const setvarsStandIn = (prefix) => `#!/bin/bash
for argument in "$@"; do
  case $argument in
  --force) forced=1 ;;
  --config=*) export STAND_IN_CONFIG=\${argument#*=} ;;
  *) echo ":: ERROR: unknown argument $argument"; return 2 ;;
  esac
done
if [ "$SETVARS_COMPLETED" = 1 ] && [ -z "$forced" ]; then
  echo ':: WARNING: setvars.sh has already been run. Skipping re-execution.'
  return 3
fi
echo ':: initializing oneAPI environment ...'
export ONEAPI_ROOT=$(cd "$(dirname "\${BASH_SOURCE[0]}")" && pwd) SETVARS_COMPLETED=1 STAND_IN_LOADED=yes
export PATH="${prefix}/bin:$PATH" LD_LIBRARY_PATH="${prefix}/lib:$LD_LIBRARY_PATH"
export OCL_ICD_FILENAMES="${prefix}/lib/libintelocl.so"
echo ':: oneAPI environment initialized ::'
`;
