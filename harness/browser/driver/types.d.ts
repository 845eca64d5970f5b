// What the driver needs of a host and of an implementation. The data that crosses to the harness is in
// protocol.d.ts.

import type { Action, Entry, Notes, Submission, Tool } from "./protocol.js";

export type * from "./protocol.js";

/** The action whose `do` is this. */
export type ActionOf<Kind extends Action["do"]> = Extract<Action, { do: Kind }>;

/** The fields of a kind of trace entry. */
export type FieldsOf<Kind extends Entry["type"]> = Omit<Extract<Entry, { type: Kind }>, "type" | "step">;

/** An observation with what else the driver noticed. An adapter's reply is this and the request's id. */
export interface Answer {
  tools: Tool[];
  trace?: Entry[];
  notes: Notes;
}

/** What a page cannot do by itself. */
export interface Host {
  /** Whether `executeTool` takes its arguments as a JSON string. */
  stringArguments: boolean;
  /** Whether a page with no steps may be listed just once. What that shows must be confirmed without it. */
  hurries?: boolean;
  /** Called once the page has loaded and settled. */
  beforeSteps?(): void;
  /** Clicks an element as a user would. `pointAt` says where it is, in a DOM that has layout. */
  click(element: Element): Promise<unknown>;
  /** Presses each key on the focused element: a character, or `Enter`. */
  keys(element: Element, keys: string[]): Promise<unknown>;
  /** Waits for the next `count` submissions to reach the server. */
  requests(count: number): Promise<Submission[]>;
  /** Hands over the answer so far. The host adds the result, since the page may be gone. */
  agentCall(answer: Answer, action: ActionOf<"agent-call">, call: number, step: number): Promise<unknown>;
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
