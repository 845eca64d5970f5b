// The data that crosses between the harness and the page. The Rust types are the definition.

export interface Scenario {
  html: string;
  handlers?: Handler[];
  steps?: Action[];
  watch?: string[];
  needs: string[];
}

export interface Handler {
  on: string;
  target?: string;
  when?: ("agent" | "user" | "valid" | "invalid")[];
  once?: boolean;
  actions: Action[];
}

/** Which fields are present depends on `do`. */
export interface Action {
  do: string;
  target: string;
  into: string;
  submitter?: string;
  tool: string;
  args?: string;
  aborted?: boolean;
  call: number;
  response: number;
  name: string;
  value: string;
  bare?: boolean;
  message: string;
  text: string;
  key: string;
  html: string;
  position?: InsertPosition;
  actions: Action[];
  source: string;
}

export type Entry = { type: string } & Record<string, unknown>;

export interface Tool {
  name: string;
  title: string;
  description: string;
  inputSchema: unknown;
}

export interface Observation {
  tools: Tool[];
  trace: Entry[];
}

/** What a page cannot do by itself. */
export interface Host {
  /** Whether `executeTool` takes its arguments as a JSON string. */
  stringArguments: boolean;
  /** Clicks an element as a user would. `pointAt` says where it is, in a DOM that has layout. */
  click(element: Element): Promise<unknown>;
  /** Presses each key on the focused element: a character, or `Enter`. */
  keys(element: Element, keys: string[]): Promise<unknown>;
  /** Waits for the next `count` submissions to reach the server. */
  requests(count: number): Promise<Entry[]>;
  /** Hands over the observation so far. The host adds the result, since the page may be gone. */
  agentCall(observation: Observation, action: Action, call: number, step: number): Promise<unknown>;
}

export type Page = Window & typeof globalThis;

/** A tool as an implementation lists it. */
export interface ToolRecord {
  name: string;
  title?: string;
  description?: string;
  inputSchema?: unknown;
  window?: Window;
}

export interface ModelContext extends EventTarget {
  getTools?(): Promise<ToolRecord[]>;
  executeTool?(tool: ToolRecord, args: unknown, options: { signal: AbortSignal }): unknown;
  registerTool(tool: object, options: { signal: AbortSignal }): unknown;
}

/** Where implementations from before `getTools` list and call tools. */
export interface ModelContextTesting {
  listTools(): ToolRecord[] | Promise<ToolRecord[]>;
  executeTool(name: string, args: unknown, options: { signal: AbortSignal }): unknown;
}

declare global {
  interface Navigator {
    modelContext?: ModelContext;
    modelContextTesting?: ModelContextTesting;
  }

  interface Document {
    modelContext?: ModelContext;
  }

  interface SubmitEvent {
    agentInvoked?: boolean;
    respondWith(response: unknown): void;
  }

  interface Window {
    /** The short timers and animation frames that have yet to fire. */
    __conformTimers?: Map<string, PromiseWithResolvers<void>>;
    /** Whether the browser had the API before any polyfill ran. */
    __conformNative?: boolean;
    /** What the polyfill threw as it started. */
    __conformError?: string;
  }
}
