/** The workers that run jobs. The server's scheduler decides how many run at once. */

import type { Job, News } from "./protocol.ts";
import type { Thread } from "./thread.ts";

/** A job that is stopped may be about to end, and a new worker costs more than this wait. */
const GRACE_MS = 30;
const MAX_IDLE = 2;
/** A module's memory never shrinks, so a worker that has had this much text is not kept. */
const MAX_KEPT_BYTES = 1 << 20;

export interface PoolOwner {
  spawn(): Thread;
  /** Without `json`, the job has failed. */
  report(id: bigint, json?: string): void;
  log(line: string): void;
}

interface Assignment {
  id: bigint;
  size: number;
  /** Set once the job is stopped. */
  grace?: ReturnType<typeof setTimeout>;
}

export class Pool {
  private readonly owner: PoolOwner;
  private readonly busy = new Map<Thread, Assignment>();
  private idle: Thread[] = [];

  constructor(owner: PoolOwner) {
    this.owner = owner;
    this.idle.push(this.spawn());
  }

  start(job: Job): void {
    const thread = this.idle.pop() ?? this.spawn();
    this.busy.set(thread, { id: job.id, size: job.json.length + (job.file?.length ?? 0) });
    thread.post({ kind: "run", job });
  }

  stop(id: bigint): void {
    for (const [thread, job] of this.busy) {
      if (job.id === id) job.grace ??= setTimeout(() => this.replace(thread), GRACE_MS);
    }
  }

  dispose(): void {
    for (const thread of [...this.busy.keys(), ...this.idle]) this.end(thread);
  }

  private spawn(): Thread {
    const thread = this.owner.spawn();
    thread.listen((news) => this.hear(thread, news));
    return thread;
  }

  private hear(thread: Thread, news: News): void {
    const job = this.busy.get(thread);
    if (news.kind === "log") this.owner.log(news.line);
    if (news.kind === "report" && job) {
      job.size += news.json.length;
      this.owner.report(job.id, news.json);
    }
    if (news.kind === "done" && job) {
      clearTimeout(job.grace);
      this.busy.delete(thread);
      if (this.idle.length < MAX_IDLE && job.size < MAX_KEPT_BYTES) this.idle.push(thread);
      else this.end(thread);
    }
    if (news.kind === "failed") {
      this.owner.log(`A job failed: ${news.cause}`);
      this.end(thread);
      if (job) this.owner.report(job.id);
    }
  }

  private replace(thread: Thread): void {
    this.end(thread);
    if (this.idle.length === 0) this.idle.push(this.spawn());
  }

  private end(thread: Thread): void {
    clearTimeout(this.busy.get(thread)?.grace);
    this.busy.delete(thread);
    this.idle = this.idle.filter((other) => other !== thread);
    thread.end();
  }
}
