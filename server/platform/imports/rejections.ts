import { MOST_LISTED_REJECTIONS, type Rejection } from '#contract/calls/imports.ts';
import type { Problem } from '#contract/problem.ts';

/** Collects the rows that an import skips. It counts them all, and lists the first few. */
export class Rejections {
  readonly #listed: Rejection[] = [];
  #count = 0;

  add(line: number, problem: Problem) {
    this.#count += 1;
    const last = this.#listed.at(-1);
    if (last && last.line <= line && this.#listed.length === MOST_LISTED_REJECTIONS) return;

    // A later check may reject an earlier line.
    const place = this.#listed.findLastIndex((other) => other.line <= line) + 1;
    this.#listed.splice(place, 0, { line, reason: problem.message, problem });
    this.#listed.splice(MOST_LISTED_REJECTIONS);
  }

  /** The rejection fields of an import's answer. */
  toAnswer() {
    return { rejected: this.#listed, rejected_count: this.#count };
  }
}
