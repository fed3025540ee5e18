/** What the entry allows a connection. docs/limits.md lists them. */
export const CONNECTION_LIMITS = {
  maxConnections: 10_000,
  maxHeaderBytes: 16_384,
  /** From connecting, or from a request's first byte, to the end of its headers. */
  headersMs: 10_000,
  /** For the whole body of a public route. */
  publicBodyMs: 10_000,
  /** For the bodies of all public routes under way, together. */
  heldBodyBytes: 32 * 1024 * 1024,
  /** From the end of a public route's body to its reply, whatever a store does. */
  answerMs: 4_500,
  /** Between two requests on one connection. */
  idleMs: 15_000,
  /** For a client that neither sends more of an upload nor takes more of a reply. */
  stalledMs: 60_000,
  /** For the whole of an upload. */
  uploadMs: 3_600_000,
  /** How often the times above are checked. */
  checkEveryMs: 200,
  /** For requests under way when the server is told to stop. */
  drainMs: 6_000,
};

export type ConnectionLimits = typeof CONNECTION_LIMITS;
