import type { Refused } from "./protocol";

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

/** JSON would turn a mistyped number into none at all, which the server may accept. */
export function checkInteger(field: string, value: number): void {
  if (!Number.isInteger(value)) throw new Refusal("argument_type", { field, expected: "integer" });
}
