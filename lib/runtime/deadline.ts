/** Rejects if the work has not settled by then. The work itself goes on. */
export function within<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, ms, new Error(`It gave no answer in ${ms / 1000} s.`));
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
