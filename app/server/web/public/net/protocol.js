// The parts of the protocol that the client reads. `warfog schema protocol` has all of it.

/**
 * @typedef {[number, number]} Point Milli-cells on the map, or a cell.
 * @typedef {[number, number, number]} FieldPoint Millimetres on the battlefield.
 * @typedef {{min: Point, max: Point}} Area
 * @typedef {{min: FieldPoint, max: FieldPoint}} Box
 * @typedef {Record<string, number>} Counts
 * @typedef {{min: number, max: number}} Estimate
 * @typedef {{code: string, message: string, details?: Record<string, any>}} Refusal
 * @typedef {{ok?: any, error?: Refusal}} Reply
 * @typedef {{seq: number, time_ms: number, kind: string} & Record<string, any>} GameEvent
 * @typedef {{time_ms: number, speed: number, paused: boolean}} Clock
 * @typedef {{world: string, as: string, read_only: boolean, clock: Clock, last_seq: number,
 *   read_seq: number?, history: number}} Welcome
 * @typedef {{id: string, name: string, team: string?, ai: boolean, bot?: string, standing: string}} Member
 */

/**
 * @typedef {{soldiers: number, troops: Counts, hero: boolean, walls: number}} Garrison
 * @typedef {{id: string, kind: string, at: Point, name: string?, owner: string?}} Landmark
 * @typedef {Landmark & {garrison: Garrison, resources: Counts, production?: Counts,
 *   training?: {order: string, troops: Counts, cost: Counts, ready_ms: number}[],
 *   guests?: Record<string, Counts>, protected_until_ms?: number?}} OwnSite
 * @typedef {{id: string, target: string, level: number, time_ms: number, garrison: Garrison,
 *   defence_percent: number?, resources: Record<string, Estimate>?}} Report
 * @typedef {'own' | 'sight' | 'report' | 'battle' | 'memory' | 'unknown'} Knowledge
 * @typedef {Landmark & {source: Knowledge, age_ms?: number?, seen_ms?: number?, garrison?: Garrison | Estimate | null,
 *   resources?: Counts?, expires_ms?: number?, refills_ms?: number?, report?: Report?}} Site
 * @typedef {{source: Knowledge, age_ms: number?, win_percent: number?, loot: Counts?}} Forecast
 * @typedef {{march: string, owner: string, purpose: string, state: string, at: Point, to: Point,
 *   way: {at: Point, time_ms: number}[], until_ms: number, home: string, target: string?,
 *   soldiers: number, troops: Counts, hero: boolean, cargo: Counts, committed?: boolean,
 *   contact?: string}} March
 * @typedef {{army: string, owner: string, at: Point, soldiers: number, hero: boolean}} AlliedArmy
 * @typedef {Estimate & {army: string, at: Point, to: Point, owner: string?, visible: boolean,
 *   seen_ms: number, event_id: string}} Contact
 * @typedef {{half_width: number, half_height: number, area: Area, terrain: string[],
 *   grid?: 'square' | 'hex_rows' | 'hex_columns', wrap?: 'none' | 'x' | 'xy'}} MapPart
 * @typedef {{attack?: number, defence?: number, carry?: number, speed_percent?: number, stealth?: number,
 *   detect?: number}} TroopType
 * @typedef {{turn_ms: number, game_hour_ms: number, max_hold_ms: number?, troops: Record<string, TroopType>,
 *   training: Record<string, {cost: Counts, train_ms: number}>}} WorldRules
 */

/**
 * @typedef {{id: string, player: string, nickname: string, role: string, squad: string,
 *   at: FieldPoint, eyes: FieldPoint, firing: boolean, alive: boolean}} Soldier
 * @typedef {{handle: string, side: string, at: FieldPoint, body: Box, head: Box, firing: boolean,
 *   in_sight: boolean, on_minimap: boolean}} Silhouette
 * @typedef {{id: string, side: string?, at: FieldPoint}} Crate
 * @typedef {{weather: string, soldiers: Soldier[], silhouettes: Silhouette[], crates: Crate[],
 *   smoke: {at: FieldPoint, radius_mm: number}[], masts: {at: FieldPoint}[]}} Field
 * @typedef {{nickname: string, formation: string?, role: string?, weapon: string?}} Card
 * @typedef {Card & {ally: boolean, distance_m: number?, sector: string?, time_ms: number?}} Overlay
 * @typedef {{tier: string, min_range_mm: number, max_range_mm: number, centre_percent: number,
 *   exports: boolean, wear: number, wear_limit: number}} Optics
 * @typedef {{soldier: string, raised: boolean, fov_millidegrees: number?, aim: FieldPoint?,
 *   progress_percent: number?, overlay: Overlay?, binoculars: Optics?, materials: Counts}} Kit
 * @typedef {Card & {entry: string, source: string, time_ms: number, sector: string,
 *   distance_m: number, at: FieldPoint, sightings: number, observer: string}} Sighting
 * @typedef {{time_ms: number, from: string, entries: Sighting[]}} Post
 * @typedef {{soldiers: Kit[], journal: Sighting[], boards: Record<string, Post[]>,
 *   marks: {time_ms: number, role: string?, distance_m: number, sector?: string, at?: FieldPoint}[],
 *   record: {identified: number, recon_points: number, trophies: Card[], briefing: Post?,
 *     searched_crates?: {id: string, nickname: string, tag_left: boolean}[]}}} BinocularsPart
 */

/**
 * @typedef {{happy: number, content: number, unhappy: number}} Labourers
 * @typedef {{faces: number, building?: string, luxury?: string, opponent?: string, relief?: string,
 *   limit?: number}} Source
 * @typedef {{cause: string, pool: string, faces: number, sources?: Source[]}} Influence
 * @typedef {{from: string, to: string, count: number, causes: string[], paid: Counts}} Transition
 * @typedef {Labourers & {unrest: boolean, born: Labourers, causes: Influence[],
 *   transitions: Transition[]}} Mood
 * @typedef {{city: string, owner: string, population: number, specialists: Counts,
 *   citizens: {nation: string, count: number}[], resisting: number, culture: number,
 *   income: number, level: number, next_level_at: number?, turns_to_next_level: number?,
 *   buildings: {building: string, culture: number, age_multiplier: number, obsolete: boolean}[],
 *   luxuries: string[], mood: Mood, disorder: boolean, yields: Counts, reduced_yields?: Counts,
 *   shield_stock: number,
 *   construction: {building: string, cost: number, turns_left: number?,
 *     hurry: {citizens: number, gold: number}?}?, drafts_left: number}} City
 * @typedef {{player: string, government: string, next_government: string?,
 *   anarchy_turns_left: number, luxury_rate: number, treasury: number, culture: number}} Nation
 * @typedef {{nations: Nation[], cities: City[], borders: {cells: Record<string, Point[]>},
 *   deposits: {luxury: string, at: Point}[], winner: string?}} CitiesPart
 * @typedef {{cultural_victory: boolean, victory_city_culture: number, max_luxury_rate: number,
 *   anarchy_government: string, draft_soldiers: number,
 *   buildings: Record<string, {cost: number, culture: number, content: number, wonder: boolean}>,
 *   governments: Record<string, {police_limit: number, hurry: string, weariness: number}>}} CityRules
 */

/**
 * @typedef {{player: string, opponent: string, at_war: boolean, points: number, level: number,
 *   treaty_turns_left: number, may_propose: boolean,
 *   journal: {cause: string, points: number, turn: number, last_turn: number}[],
 *   treaties: {signed_turn: number, until_turn: number, broken_by: string?,
 *     broken_turn: number?}[]}} Relation
 * @typedef {{kind: 'peace' | 'alliance' | 'vision' | 'map' | 'report' | 'gold' | 'luxury' | 'site',
 *   amount?: number, luxury?: string, site?: string, target?: string}} Clause
 * @typedef {{give: Clause[], take: Clause[], turns: number}} Terms
 * @typedef {{from: string, to: string, expires_ms: number?, terms?: Terms}} Offer
 * @typedef {{from: string, to: string, terms: Terms, signed_turn: number, until_turn: number}} Agreement
 */

/**
 * A module that the game does not have has no part.
 * @typedef {object} View
 * @property {{time_ms: number, turn: number, active: string?, pacing: string, last_seq: number,
 *   players: Member[]}} game
 * @property {{map: MapPart, sites: OwnSite[], marches: March[], field: Field, field_walls: Box[]}} [world]
 * @property {{fog: {area: Area, rows: string[]}, contacts: Contact[], sites: Site[],
 *   reports: Report[], allied_armies?: AlliedArmy[]}} [intelligence]
 * @property {BinocularsPart} [binoculars]
 * @property {{relations: Relation[], offers: Offer[], full_reputation: number,
 *   reputations: Counts, treaties?: Agreement[]}} [diplomacy]
 */

export {};
