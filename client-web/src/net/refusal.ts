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
