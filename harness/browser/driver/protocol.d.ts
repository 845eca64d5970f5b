// Generated from the Rust types by `UPDATE_SCHEMAS=1 cargo test --test schemas published`.

/** A page to load, the handlers to attach once it has loaded, and the steps to take. */
export type Scenario = {
  /** The whole document, served verbatim at `/page.html`. */
  html: string;
  /** Response headers of the page. */
  headers?: Record<string, string>;
  /** Other documents on the server, by path. */
  pages?: Record<string, Resource>;
  /** The listeners to attach once the page has loaded. */
  handlers?: Array<Handler>;
  /** After each step the page settles before the next begins. */
  steps?: Array<Action>;
  /** The kinds of entry to record, besides those that a step asks for. */
  watch?: Array<EntryKind>;
  /** What an implementation must be able to do. The page's own scripts run only with `script`. */
  needs?: Array<Capability>;
  /** How long the page must have been quiet in real time before it counts as settled: after the load, then after each step. Where there is no number, it needs no waiting. */
  waitMs?: Array<number>;
  /** The longest timer that counts as work put off, and not as a timeout, if not the usual 1,500. */
  timerMs?: number | null;
};

/** A document that the page frames or navigates to, or a script that it loads. */
export type Resource = {
  /** The body. */
  html?: string;
  /** A text file below the case file's folder, which is read into `html` when the suite loads. */
  file?: string | null;
  /** Its response headers. */
  headers?: Record<string, string>;
};

/** An event listener of the page. */
export type Handler = {
  /** The event that it hears. */
  on: EntryKind;
  /** The element that listens. Without it every form does; tool events need none. */
  target?:
    | Selector
    | null;
  /** The actions run only if all of these hold. */
  when?: Array<Condition>;
  /** The actions run at most once. */
  once?: boolean;
  /** What it then does. */
  actions: Array<Action>;
};

/** What a trace entry is about. */
export type EntryKind =
  | "input"
  | "change"
  | "invalid"
  | "focus"
  | "click"
  | "keydown"
  | "beforeinput"
  | "reset"
  | "submit"
  | "toolactivated"
  | "toolcancel"
  | "toolchange"
  | "result"
  | "request"
  | "tools"
  | "values"
  | "active"
  | "focused"
  | "log"
  | "threw";

/** `#id`, `@name` or a tag name. It means the first match in the document, else in its open shadow roots and same-origin frames. A trace names an element by the first form that applies. */
export type Selector = string;

/** A test that a handler makes on a submit event. */
export type Condition =
  | "agent"
  | "user"
  | "valid"
  | "invalid";

/** One thing that the agent, the user or the page does, as a step or inside a handler. */
export type Action =
  | {
    do: "call";
    tool: string;
    args?:
      | JsonText
      | null;
    /** The call's signal is aborted beforehand. */
    aborted?: boolean;
  }
  | {
    do: "agent-call";
    tool: string;
    args: JsonText;
  }
  | {
    do: "abort";
    call: number;
  }
  | {
    do: "click";
    target: Selector;
  }
  | {
    do: "type";
    target: Selector;
    text: string;
  }
  | {
    do: "press";
    target: Selector;
    key: Key;
  }
  | {
    do: "script-click";
    target: Selector;
  }
  | {
    do: "reset";
    target: Selector;
  }
  | {
    do: "request-submit";
    target: Selector;
    submitter?:
      | Selector
      | null;
  }
  | {
    do: "submit";
    target: Selector;
  }
  | {
    do: "set-value";
    target: Selector;
    value: string;
  }
  | {
    do: "set-custom-validity";
    target: Selector;
    message: string;
  }
  | {
    do: "set-attribute";
    target: Selector;
    name: string;
    value?: string;
  }
  | {
    do: "remove-attribute";
    target: Selector;
    name: string;
  }
  | {
    do: "set-text";
    target: Selector;
    text: string;
  }
  | {
    do: "insert";
    target: Selector;
    html: string;
    position?: Position;
  }
  | {
    do: "remove";
    target: Selector;
  }
  | {
    do: "move";
    target: Selector;
    into: Selector;
  }
  | {
    do: "register-tool";
    name: string;
  }
  | {
    do: "unregister-tool";
    name: string;
  }
  | {
    do: "prevent-default";
  }
  | {
    do: "respond";
    value?:
      | JsonText
      | null;
    /** Passes the value itself, not a promise. */
    bare?: boolean;
  }
  | {
    do: "respond-data";
  }
  | {
    do: "respond-circular";
  }
  | {
    do: "respond-rejected";
  }
  | {
    do: "respond-later";
  }
  | {
    do: "resolve";
    response: number;
    value: JsonText;
  }
  | {
    do: "reject";
    response: number;
  }
  | {
    do: "read-tools";
  }
  | {
    do: "read-values";
  }
  | {
    do: "read-active";
  }
  | {
    do: "read-focus";
  }
  | {
    do: "together";
    actions: Array<Action>;
  }
  | {
    do: "script";
    source: string;
  };

/** A string that holds valid JSON. */
export type JsonText = string;

/** A key that submits a form or activates a control. */
export type Key =
  | "Enter"
  | "Space";

/** Where `insert` puts its markup, as in `insertAdjacentHTML`. */
export type Position =
  | "beforebegin"
  | "afterbegin"
  | "beforeend"
  | "afterend";

/** Something that a scenario needs and an implementation may offer. */
export type Capability =
  | "tools"
  | "steps"
  | "input"
  | "requests"
  | "script"
  | "frames"
  | "agent";

/** The tools after the last step, and what happened on the way. */
export type Observation = {
  /** The tools after the last step, in any order. */
  tools: Array<Tool>;
  /** What happened during the steps. */
  trace?: Array<Entry>;
};

/** A tool as an agent sees it. */
export type Tool = {
  /** What an agent calls it by. */
  name: string;
  /** Its name for people, or nothing. */
  title?: string;
  /** What it does. */
  description?: string;
  /** The JSON Schema of its arguments. */
  inputSchema?: unknown;
};

/** One line of a trace. Within a step come first the events in the order they fired, then `toolchange`, then results by call number, then requests. */
export type Entry = {
  /** The step in which it happened, from 1. */
  step?: number | null;
} & (
  | {
    type: "input";
  } & ControlEvent
  | {
    type: "change";
  } & ControlEvent
  | {
    type: "invalid";
  } & ElementEvent
  | {
    type: "focus";
  } & ElementEvent
  | {
    type: "click";
  } & ElementEvent
  | {
    type: "keydown";
  } & ElementEvent
  | {
    type: "beforeinput";
  } & ElementEvent
  | {
    type: "reset";
  } & ElementEvent
  | {
    type: "submit";
  } & SubmitEvent
  | {
    type: "toolactivated";
  } & ToolEvent
  | {
    type: "toolcancel";
  } & ToolEvent
  | {
    type: "toolchange";
  } & ToolChangeEvent
  | {
    type: "result";
  } & CallResult
  | {
    type: "request";
  } & Submission
  | {
    type: "tools";
    /** The tools at that moment, in any order. */
    tools: Array<Tool>;
  }
  | {
    type: "values";
    /** Every input, select and textarea, with its state. */
    values: Array<[string, ControlState]>;
  }
  | {
    type: "active";
  } & ActiveElements
  | {
    type: "focused";
    /** The element that has the focus. */
    target?: string | null;
  }
  | {
    type: "log";
    /** What was logged. */
    value?: unknown;
  }
  | {
    type: "threw";
    /** The action's `do`. */
    action: string;
    /** The exception's name. */
    error?: string | null;
  });

/** What a control holds. */
export type ControlState =
  | string
  | boolean
  | Array<string>;

/** The elements that match the two pseudo-classes. A list is null where the selector is unknown. */
export type ActiveElements = {
  /** Those that match `:tool-form-active`. */
  forms?: Array<string> | null;
  /** Those that match `:tool-submit-active`. */
  buttons?: Array<string> | null;
};

/** An event that says that a control's state has changed. */
export type ControlEvent = {
  /** The control. */
  target: string;
  /** Its state as the event fired. */
  value?:
    | ControlState
    | null;
  /** `event.bubbles` */
  bubbles?: boolean | null;
  /** `event.cancelable` */
  cancelable?: boolean | null;
  /** `event.composed` */
  composed?: boolean | null;
  /** `event.isTrusted` */
  trusted?: boolean | null;
  /** The name of the event's constructor. */
  interface?: string | null;
  /** The pseudo-classes as the event fired. */
  active?:
    | ActiveElements
    | null;
};

/** An event on an element. */
export type ElementEvent = {
  /** The element. */
  target: string;
  /** `event.bubbles` */
  bubbles?: boolean | null;
  /** `event.cancelable` */
  cancelable?: boolean | null;
  /** `event.composed` */
  composed?: boolean | null;
  /** `event.isTrusted` */
  trusted?: boolean | null;
  /** The name of the event's constructor. */
  interface?: string | null;
  /** The pseudo-classes as the event fired. */
  active?:
    | ActiveElements
    | null;
};

/** A `submit` event. */
export type SubmitEvent = {
  /** The form. */
  target: string;
  /** `event.agentInvoked === true` */
  agentInvoked?: boolean | null;
  /** The button that submitted the form, if one did. */
  submitter?: string | null;
  /** The names and values that the form would send. */
  data?: Array<[string, string]> | null;
  /** `event.bubbles` */
  bubbles?: boolean | null;
  /** `event.cancelable` */
  cancelable?: boolean | null;
  /** `event.composed` */
  composed?: boolean | null;
  /** `event.isTrusted` */
  trusted?: boolean | null;
  /** The name of the event's constructor. */
  interface?: string | null;
  /** The pseudo-classes as the event fired. */
  active?:
    | ActiveElements
    | null;
};

/** Where a tool event fires. */
export type ToolEventTarget =
  | "modelContext"
  | "window";

/** An event about one tool's call. */
export type ToolEvent = {
  /** `event.toolName` */
  toolName?: string | null;
  /** Where it fired. */
  on?:
    | ToolEventTarget
    | null;
  /** `event.bubbles` */
  bubbles?: boolean | null;
  /** `event.cancelable` */
  cancelable?: boolean | null;
  /** `event.composed` */
  composed?: boolean | null;
  /** `event.isTrusted` */
  trusted?: boolean | null;
  /** The name of the event's constructor. */
  interface?: string | null;
  /** The pseudo-classes as the event fired. */
  active?:
    | ActiveElements
    | null;
};

/** The first `toolchange` event of a step, and how many there were. */
export type ToolChangeEvent = {
  /** How many fired in the step. */
  count?: number | null;
  /** Where the first fired. */
  on?:
    | ToolEventTarget
    | null;
  /** `event.bubbles` */
  bubbles?: boolean | null;
  /** `event.cancelable` */
  cancelable?: boolean | null;
  /** `event.composed` */
  composed?: boolean | null;
  /** `event.isTrusted` */
  trusted?: boolean | null;
  /** The name of the event's constructor. */
  interface?: string | null;
  /** The pseudo-classes as the event fired. */
  active?:
    | ActiveElements
    | null;
};

/** Whether and how a call settled. */
export type CallOutcome =
  | "resolved"
  | "rejected"
  | "pending"
  | "unknown-tool";

/** What JavaScript's `typeof` gives, with `null` apart. */
export type ValueType = "string" | "null" | "undefined" | "boolean" | "number" | "bigint" | "symbol" | "object" | "function";

/** How a call ended. */
export type CallResult = {
  /** The call's number, from 1. */
  call: number;
  /** Whether and how it settled. */
  outcome: CallOutcome;
  /** What it resolved with: a string as it is, `null` for nothing, and anything else as its JSON text. The browser's own agent gets JSON itself. */
  value?: unknown;
  /** The JavaScript type of what it resolved with. */
  valueType?:
    | ValueType
    | null;
  /** The name of the exception that it was rejected with. */
  error?: string | null;
};

/** A request that a form's submission made. */
export type Submission = {
  /** `GET` or `POST`. */
  method?: string | null;
  /** The path and query. */
  url?: string | null;
  /** The body's type without its boundary, if there is a body. */
  contentType?: string | null;
  /** The body, with `BOUNDARY` for a multipart boundary. */
  body?: string | null;
};

/** How a scenario went, apart from what a case judges. */
export type Notes = {
  /** Given by an implementation that obeys a scenario's `waitMs` and `timerMs`. Without it the harness takes every observation as final. */
  timing?:
    | Timing
    | null;
  /** Console lines and errors, which are shown with a failure. */
  log?: Array<LogLine>;
};

/** Signs that the implementation was late, or may have had more to do. */
export type Timing = {
  /** For each item of `waitMs`, the longest silence that something broke during that wait, or 0. */
  silenceMs?: Array<number>;
  /** The least time that listing the tools took. */
  listingMs?: number;
  /** Work went to something that the page cannot see into, such as a worker. */
  mayBeLate?: boolean;
  /** Timers were left, and this `timerMs` would run more of them. */
  nextTimerMs?: number | null;
};

/** Something that a script printed or threw. */
export type LogLine = {
  /** Where it comes from. */
  kind: LogKind;
  /** The step in which it came, from 1, or 0 while the page loaded. */
  step: number;
  /** The console's line, or the error's name and message. */
  text: string;
  /** The error's stack, innermost frame first. */
  stack?: Array<string>;
};

/** Where a [`LogLine`] comes from. */
export type LogKind =
  | "log"
  | "warning"
  | "error"
  | "uncaught"
  | "listing-failed"
  | "call-rejected"
  | "action-threw";
