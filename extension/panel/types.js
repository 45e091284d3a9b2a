// The server's JSON, and what the panel needs from whoever shows it.

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} [author]
 * @property {string} [created_at]
 * @property {boolean} [has_media]
 * @property {boolean} [is_reply]
 * @property {boolean} [is_quote]
 * @property {boolean} [continues_thread]
 * @property {string[]} [urls]
 */

/**
 * @typedef {object} Score
 * @property {number} score
 * @property {"personal" | "pooled"} basis
 * @property {string} goal
 * @property {boolean} scorable
 * @property {number} over_limit
 * @property {{code: string, message: string}[]} notes
 */

/** @typedef {{start: number, end: number, text: string, effect: number}} Highlight Offsets count code points. */
/** @typedef {{text: string, created_at: string, outcome: string, link?: string | null}} PastPost */
/** @typedef {{text: string, example: PastPost | null}} Pointer */

/**
 * @typedef {object} Suggestion
 * @property {string} kind
 * @property {string} text
 * @property {Draft} draft
 * @property {number} score
 * @property {number} gain
 * @property {string} evidence
 * @property {PastPost | null} example
 */

/**
 * @typedef {object} Advice
 * @property {Record<"forecast" | "response" | "track_record" | "history_age", string | null>} summary
 * @property {{text: string, effect: number}[]} reasons
 * @property {Highlight[]} highlights
 * @property {Suggestion[]} suggestions
 * @property {Pointer[]} pointers
 * @property {{at: string, label: string, score: number}[]} best_times
 * @property {string | null} timing
 * @property {PastPost[]} similar
 * @property {string | null} repeat
 * @property {{code: string, text: string}[]} checks
 * @property {{used: number, limit: number} | null} length
 */

/** @typedef {"better" | "worse" | "too_close" | "no_contest"} Verdict */
/** @typedef {Record<"server" | "model" | "problem", string | null>} Rewriter The language model, or why there is none. */

/**
 * @typedef {object} Ranking
 * @property {number} score The draft's own.
 * @property {{draft: Draft, score: number, gain: number}[]} rewrites
 * @property {{text: string, why: string}[]} rejected
 */

/**
 * @typedef {object} Answers
 * @property {Score} score
 * @property {Advice} advice
 * @property {{verdict: Verdict, no_contest: string | null}} compare
 * @property {Rewriter} rewriter
 * @property {Ranking} rewrites
 */

/** @typedef {keyof Answers} Route */

/**
 * Posts to /api/v1/ROUTE, or gets it where there is no body. A failure rejects with an Error whose message an author can act on.
 * @typedef {(route: Route, body?: object) => Promise<unknown>} Ask
 */

/** @typedef {Error & {code?: string}} Problem */

/**
 * A "limited" draft is sent only after a click, and a "direct" one never.
 * @typedef {"public" | "limited" | "direct"} Audience
 */

/**
 * @typedef {object} Editor
 * @property {HTMLElement} element
 * @property {() => Draft} read
 * @property {(text: string) => void | Promise<void>} replace
 * @property {() => Audience} [audience] Public when left out.
 */

export {};
