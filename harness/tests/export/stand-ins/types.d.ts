// What testharness.js offers a runner.

declare function setup(properties: { output: boolean; timeout_multiplier: number }): void;
declare function add_completion_callback(
  callback: (
    tests: { name: string; message: string | null; format_status(): string }[],
    harness: { status: number; message: string | null; ERROR: number },
  ) => void,
): void;
