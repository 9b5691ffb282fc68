import { useEffect, useState } from 'react';

/** Asks whenever `ask` changes. Both fields are absent while the answer is on its way. */
export function useAnswer<Value>(ask: () => Promise<Value>): { value?: Value; problem?: string } {
  const [answer, setAnswer] = useState<{ ask: typeof ask; value?: Value; problem?: string }>();
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => wanted && setAnswer({ ask, value }),
      (error: Error) => wanted && setAnswer({ ask, problem: error.message }),
    );
    return () => void (wanted = false);
  }, [ask]);
  return answer?.ask === ask ? answer : {};
}
