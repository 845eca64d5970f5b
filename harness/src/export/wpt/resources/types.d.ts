// What an exported test holds, and what WPT lends it. `Description` in Rust is the definition.

/** The judge reads an entry's fields by the names that a case gives. */
type Entry = { type: string } & Record<string, any>;
type Observation = import("../../../../browser/driver/types.js").Observation;
type Page = import("../../../../browser/driver/types.js").Page;
type Scenario = import("../../../../browser/driver/types.js").Scenario;
type Tool = import("../../../../browser/driver/types.js").Tool;

interface ExportedCase extends Omit<Scenario, "html" | "needs"> {
  id: string;
  title: string;
  needs: NonNullable<Scenario["needs"]>;
  /** The case's page, then its other documents. */
  documents: { path: string; file: string }[];
  /** The fields that the case sees, for each kind of trace entry that it sees. */
  fields?: Record<string, string[]>;
  expect?: { pointer: string; value?: unknown; absent?: true }[];
  schema?: { tool: string; accepts: unknown[]; rejects: unknown[]; regex_formats?: true };
}

/** From the Navigation API. */
interface PageNavigation extends Event {
  destination: { sameDocument: boolean; url: string };
  formData: FormData | null;
  sourceElement: Element | null;
}

interface RealInput {
  click(point: { x: number; y: number }): Promise<unknown>;
  keys(keys: string[]): Promise<unknown>;
}

// The exporter generates these three.
declare const META_SCHEMAS: { $id: string }[];
declare function loadPreparation(): typeof import("../../../../browser/driver/prepare.js");
declare function loadDriver(): typeof import("./host.js");

declare function promise_test(
  body: (test: { force_timeout(): void }) => Promise<void>,
  name: string,
): void;
declare function assert_implements(condition: unknown, description: string): void;
declare function assert_true(actual: boolean, description: string): void;

declare namespace test_driver {
  class Actions {
    pointerMove(x: number, y: number): this;
    pointerDown(): this;
    pointerUp(): this;
    keyDown(key: string): this;
    keyUp(key: string): this;
    send(): Promise<void>;
  }
}
