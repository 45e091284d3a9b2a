// The API's JSON, as far as the pages read it. /api/v1/openapi.json has it all.

/**
 * @typedef {object} Account
 * @property {string} author
 * @property {"personal" | "pooled"} basis
 * @property {string | null} goal
 * @property {number} posts
 * @property {boolean} made_up
 * @property {string | null} latest_post_at
 * @property {string | null} trained_at
 * @property {string | null} fetch_problem
 */

/** @typedef {{name: string, admin: boolean, has_password: boolean, authors: Account[]}} Me */
/** @typedef {{id: number, name: string, admin: boolean, has_password: boolean, authors: string[], not_imported: string[]}} Person */
/** @typedef {{id: number, label: string, person: string | null, author: string | null, admin: boolean, created_at: string, made_by: string | null}} Token */

/**
 * @typedef {object} Job
 * @property {number} id
 * @property {string} kind
 * @property {string | null} author
 * @property {"queued" | "running" | "done" | "failed"} state
 * @property {{activity: string, done: number, total: number} | null} progress
 * @property {any} result
 * @property {string | null} error
 * @property {string | null} message
 * @property {string | null} worker
 * @property {string} created_at
 * @property {string | null} finished_at
 */

/**
 * @typedef {object} TrackRecord
 * @property {number} posts
 * @property {"skill" | "no_skill" | "too_few_posts"} verdict
 * @property {number | null} pairs
 * @property {number} pearson
 * @property {number} error
 * @property {number} baseline_error
 */

/**
 * @typedef {object} Version
 * @property {number} id
 * @property {number} number
 * @property {boolean} in_use
 * @property {string | null} set_aside
 * @property {string | null} problem
 * @property {string} recipe
 * @property {string | null} goal
 * @property {number} posts
 * @property {TrackRecord | null} track_record
 * @property {string} created_at
 */

/** @typedef {{low: number, typical: number, high: number}} Forecast */
/** @typedef {import("/panel/types.js").Score & {forecast: Record<string, Forecast>}} Score */
/** @typedef {Forecast & {start: string, posts: number}} Period */
/** @typedef {{name: string, posts: number, ratio: number, low: number, high: number, verdict: string}} Effect */

/** @typedef {{text: string, link: string | null, created_at: string, count: number}} ShownPost */
/** @typedef {{direction: "more" | "fewer", title: string, evidence: string, example: ShownPost}} Lesson */
/** @typedef {{post: ShownPost, draft: string, has_media: boolean, score: Score, composer: string}} Rerun */

/**
 * @typedef {object} Proof
 * @property {string} goal
 * @property {number} posts
 * @property {TrackRecord["verdict"]} verdict
 * @property {string} headline
 * @property {string} advice
 * @property {{posts: number, average: number}[]} fifths
 * @property {number | null} cap
 */

/**
 * @typedef {object} Result
 * @property {string} typed
 * @property {string | null} link
 * @property {string} created_at
 * @property {number} score
 * @property {"personal" | "pooled"} basis
 * @property {string} goal
 * @property {Record<string, Forecast>} forecast
 * @property {boolean} held_out
 * @property {number | null} actual
 * @property {number | null} so_far
 * @property {"above" | "within" | "below" | null} outcome
 * @property {boolean} left_out
 */

/**
 * @typedef {object} Review
 * @property {string[]} kinds
 * @property {string} kind
 * @property {Proof | null} proof
 * @property {number} held_out
 * @property {Record<string, number>} outcomes
 * @property {Result[]} better
 * @property {Result[]} worse
 * @property {{period: "week" | "month", start: string, name: string}[]} spans
 */

/**
 * @typedef {object} Insights
 * @property {string} goal
 * @property {string} time_zone
 * @property {number} posts
 * @property {number} later_parts
 * @property {number} studied
 * @property {Lesson[]} lessons
 * @property {string | null} lately
 * @property {"day" | "week" | "month" | "quarter" | "year"} step
 * @property {Period[]} periods
 * @property {Record<string, {tested: number, effects: Effect[]}>} groups
 */

export {};
