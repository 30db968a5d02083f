// The words for an answer that counts something, of which fewer is better.

/** @import { Reply } from "../api.js" */
/** @import { Verdict } from "./problem.js" */
import { counted, number } from "../words.js";

/**
 * @param {Reply} reply
 * @param {[one: string, many: string]} unit
 * @returns {Verdict}
 */
export function fewest({ status, answer, lower_bound: bound = 0 }, unit) {
  const headline = counted(answer, unit);
  if (status === "optimal") {
    const detail = answer === 0 ? "It cannot get any better." : `No solution has fewer ${unit[1]}.`;
    return { headline, detail };
  }
  const gap = answer - bound;
  const share = (gap / answer).toLocaleString("en", {
    style: "percent",
    maximumSignificantDigits: 2,
  });
  const detail = `The minimum is at least ${number(bound)}, a gap of ${number(gap)} (${share}).`;
  return { headline, detail };
}
