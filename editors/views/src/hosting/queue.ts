/** Runs jobs one at a time, in order. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  add<T>(job: () => PromiseLike<T>): Promise<T> {
    const result = this.last.then(job);
    // The job's own caller hears of a failure, which must not stop the jobs behind it.
    this.last = result.catch(() => {});
    return result;
  }
}
