/** The error type for refused requests. */

import type { Refused } from "./protocol";

/** An error that says why a request was refused, as a code and the values of its sentence. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    readonly values: Refused["values"] = {},
    message = code,
  ) {
    super(message);
  }

  static from({ code, values, message }: Pick<Refused, "code" | "values" | "message">): Refusal {
    return new Refusal(code, values, message);
  }
}

/** Refuses a non-integer here, since JSON would turn NaN into null, which the server may accept. */
export function checkInteger(field: string, value: number): void {
  if (!Number.isInteger(value)) throw new Refusal("argument_type", { field, expected: "integer" });
}
