/** What the extension reads of a run's report, which is that of `flow-lsp run --format json`. */
export interface Report {
  status: "passed" | "failed" | "cancelled";
  result: unknown;
  store: unknown;
  error?: Problem | null;
  warnings: Problem[];
  artifacts: Artifact[];
  durationMs: number;
}

export interface Problem {
  message: string;
  file?: string;
  line?: number;
  screenshot?: string;
}

export interface Artifact {
  kind: string;
  /** Absolute. */
  path: string;
}
