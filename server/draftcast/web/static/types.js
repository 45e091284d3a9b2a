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

/**
 * @typedef {object} Insights
 * @property {string} goal
 * @property {string} time_zone
 * @property {number} posts
 * @property {number} studied
 * @property {"day" | "week" | "month" | "quarter" | "year"} step
 * @property {Period[]} periods
 * @property {Record<string, {tested: number, effects: Effect[]}>} groups
 */

export {};
