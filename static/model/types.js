// The documents that the server sends. docs/protocol.md and docs/rest.md define them.

/** @typedef {[number, number]} Point */

/**
 * An event has only the fields that its op takes.
 * @typedef {object} TraceEvent
 * @property {string} op
 * @property {number} lane
 * @property {Point} at
 * @property {Point} to
 * @property {Point} [parent]
 * @property {number} [g]
 * @property {number} [h]
 * @property {boolean} [backward]
 * @property {number} cost
 * @property {string} mark
 * @property {number} set
 * @property {number} bound
 * @property {string} status
 * @property {number} heading
 * @property {string} [side]
 * @property {boolean} [crashed]
 * @property {number} [score]
 * @property {number} walls
 * @property {string} [color]
 * @property {string} [text]
 */

/** @typedef {{distance: number, effective_distance: number, turns: number}} MouseRun */

/**
 * @typedef {object} MouseResult
 * @property {boolean} reached
 * @property {number} score
 * @property {MouseRun | null} best_run
 * @property {MouseRun} total
 * @property {number} crashes
 * @property {number} cells_seen
 * @property {number} wrong_walls
 */

/** @typedef {TraceEvent[]} Step */

/**
 * A recipe or a stored maze's `id`, with any ends of its own.
 * @typedef {{id?: string, base?: string, generator?: string, edits?: string, start?: Point,
 *   goals?: Point[], [option: string]: any}} MazeSpec
 */

/** @typedef {{name: string, [option: string]: any}} SolverSpec */
/** @typedef {{maze: MazeSpec, solvers: SolverSpec[]}} Spec */

/**
 * @typedef {object} Verdict
 * @property {boolean} ok
 * @property {string} [problem]
 * @property {string} [detail]
 * @property {number} [position]
 * @property {Point[]} [cells]
 * @property {string[]} [notes]
 */

/**
 * @typedef {object} LaneResult
 * @property {string} solver
 * @property {string} title
 * @property {Record<string, any>} options
 * @property {string} status
 * @property {string} [reason]
 * @property {number | null} cost
 * @property {number} expanded
 * @property {number} explored
 * @property {number} peak_frontier
 * @property {number} time_us
 * @property {number} search_end
 * @property {number} end
 * @property {number[]} frontier
 * @property {boolean} [learns_walls]
 * @property {boolean} [ignores_g]
 * @property {boolean} [counts_moves]
 * @property {Verdict} [check]
 * @property {MouseResult} [mouse]
 * @property {boolean} optimal
 * @property {string} [objective]
 * @property {Point[]} [stops]
 * @property {string} [walk]
 * @property {Point[]} [waypoints]
 * @property {Point[]} [landmarks]
 * @property {number} [landmarks_time_us]
 */

/**
 * @typedef {object} Hello
 * @property {string} trace
 * @property {number} step_count
 * @property {number} default_speed
 * @property {{id: string, width: number, height: number, moves: number, start: Point,
 *   goals: Point[], open_cells: number, shape?: string}} maze
 * @property {Spec} spec
 * @property {{name: string, from: number, to: number}[]} phases
 * @property {number | null} best_cost
 * @property {LaneResult[]} lanes
 */

/**
 * @typedef {object} SnapshotLane
 * @property {string} seen
 * @property {string} path
 * @property {(number | null)[]} [g]
 * @property {(number | null)[]} [h]
 * @property {(number | null)[]} [dg]
 * @property {(number | null)[]} [dh]
 * @property {number[]} [parent]
 * @property {TraceEvent | null} [pose]
 * @property {string} [believed]
 * @property {string} [colors]
 * @property {string[]} [texts]
 * @property {Point | null} head
 * @property {number} expanded
 * @property {number} frontier
 * @property {number} peak_frontier
 * @property {number | null} bound
 * @property {number | null} cost
 * @property {string} status
 */

/**
 * @typedef {object} SnapshotPart
 * @property {number} position
 * @property {number} part
 * @property {number} parts
 * @property {number} first
 * @property {number} count
 * @property {string} walls
 * @property {string} terrain
 * @property {string} marks
 * @property {string} items
 * @property {string} [absent]
 * @property {number[]} [sets]
 * @property {Point | null} head
 * @property {[Point, Point] | null} focus
 * @property {SnapshotLane[]} lanes
 * @property {Step} [last_step]
 * @property {Step} [earlier]
 * @property {boolean} [sketch]
 */

/** @typedef {{position?: number | 'end', speed?: number, paused?: boolean}} PlaybackChange */

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} summary
 * @property {'choice' | 'number' | 'integer' | 'text'} type
 * @property {string | number | null} default
 * @property {(string | number)[]} [choices]
 * @property {string[]} [square_choices]
 * @property {number} [min]
 * @property {number} [max]
 */

/**
 * @typedef {object} Algorithm
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {string[]} pseudocode
 * @property {string[]} pseudocode_cues
 * @property {Option[]} options
 * @property {boolean} [perfect]
 * @property {boolean} [masks]
 * @property {string[]} [shapes]
 * @property {string} [shapes_reason]
 */

/** @typedef {{generators: Algorithm[], solvers: Algorithm[], recipe_options: Option[]}} Catalogue */

export {};
