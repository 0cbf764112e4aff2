/** The shapes of the replies that the pages read. /openapi.json is their source. */

/**
 * @typedef {object} Arena
 * @property {string} id
 * @property {string} name
 * @property {string} url
 * @property {number} players
 * @property {string} expires
 * @property {number} days From its creation.
 * @property {number} [extending_to] The `days` of an extension that is unfinished.
 * @property {number} turn_clock
 * @property {boolean} fair
 * @property {boolean} locked
 * @property {number} max_players
 * @property {boolean} host
 */

/** @typedef {{name: string, role: string, baseURL: string, opponent: string}} Me */

/**
 * @typedef {object} About
 * @property {boolean} public_play
 * @property {"anyone" | "admin"} arena_creation
 * @property {Arena | null} arena
 * @property {Me | null} you
 */

/** @typedef {"battleship" | "critters"} FleetGame */
/** @typedef {[number, number]} Place A row and a column. */
/** @typedef {{seat: number, row: number, column: number, hit: boolean, sunk?: number | null}} Shot */

/**
 * @typedef {object} MatchSummary
 * @property {FleetGame} game
 * @property {number} id
 * @property {string[]} players
 * @property {"waiting" | "playing" | "finished"} status
 * @property {string | null} winner
 * @property {number | null} [tournament]
 * @property {string | null} [voided]
 */

/**
 * @typedef {object} MatchDetail
 * @property {number} version
 * @property {number | null} turn
 * @property {number | null} seconds_left
 * @property {string | null} reason
 * @property {Shot[]} shots
 * @property {Place[][] | null} ships
 * @property {boolean} fewest_shots
 * @property {string} socket
 * @property {number} [you]
 * @property {"fox" | "badger"} [my_animal]
 * @property {Place[]} [my_ships]
 */

/** @typedef {MatchSummary & MatchDetail} Match */
/** @typedef {{name: string, played: number, won: number, mean_shots: number | null}} Standing */

/**
 * @typedef {object} WaitingSeat
 * @property {FleetGame} game
 * @property {number} id
 * @property {"player" | "tournament" | "round"} reason
 * @property {string} waiting_for
 */

/** @typedef {"wins" | "head_to_head" | "shots"} Criterion */
/** @typedef {Standing & {rank: number, owes: number, decided_by: Criterion | null, tiebreak_shots: number | null}} Row */
/** @typedef {{players: (string | null)[], wins: number[], winner: string | null}} Tie */

/**
 * @typedef {object} Tournament
 * @property {number} number
 * @property {string} name
 * @property {"round_robin" | "knockout"} kind
 * @property {FleetGame} game
 * @property {"running" | "finished"} status
 * @property {string | null} started
 * @property {boolean} closed
 * @property {number} played
 * @property {number} total
 * @property {number} games_per_pair
 * @property {number | null} game_clock
 * @property {Row[]} table
 * @property {string[]} withdrawn
 * @property {number} [best_of]
 * @property {string | null} [winner]
 * @property {Tie[][]} [bracket]
 */

export {};
