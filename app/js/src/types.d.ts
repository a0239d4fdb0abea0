// What a game in this process and a game on a server have in common.

import type { WarfogError } from './error.js';
import type { Area, Protocol } from './protocol.js';

export type * from './protocol.js';

/** The form of the `Protocol` that `warfog schema typescript` generates, for any set of modules. */
export interface AnyProtocol {
  commands: object;
  queries: object;
  event: { seq: number };
  view: object;
}

export type ArgumentsOf<Request> = Request extends { arguments: infer Arguments } ? Arguments : never;
export type ReplyOf<Request> = Request extends { reply: infer Reply } ? Reply : never;

/** A request's arguments, which may be left out if none is required, and then its options. */
export type Sent<Request, Options> = {} extends ArgumentsOf<Request>
  ? [args?: ArgumentsOf<Request>, options?: Options]
  : [args: ArgumentsOf<Request>, options?: Options];

/** One player's side of a game, or the host's. A refusal rejects with a `WarfogError`, and changes nothing. */
export interface Client<P extends AnyProtocol = Protocol> {
  /** Sends a request that goes with `do`. */
  command<Name extends keyof P['commands']>(name: Name, ...rest: Sent<P['commands'][Name], CommandOptions>): Promise<ReplyOf<P['commands'][Name]>>;
  /** Sends a request that goes with `get`. */
  query<Name extends keyof P['queries']>(name: Name, ...rest: Sent<P['queries'][Name], QueryOptions>): Promise<ReplyOf<P['queries'][Name]>>;
  /** The fog of an area, or of the whole map. */
  fog(area?: Area): Promise<Fog>;
  /** Passes on each event, in order and once. It resolves when it has begun. */
  follow(onEvent: (event: P['event']) => void, options?: FollowOptions): Promise<Follower>;
  /** Keeps `game.view` current, and passes on each new one, which is frozen. It resolves with the first. */
  watch(onView: (view: P['view']) => void, options?: WatchOptions): Promise<Watcher<P['view']>>;
  /** Stops all of this client's following, watching and waiting. */
  close(): void;
}

export interface QueryOptions {
  /** Ends the waiting for a server. */
  signal?: AbortSignal;
}

export interface CommandOptions extends QueryOptions {
  /** A server applies a command with the same id only once. By default it is random. A `Game` loses no reply, and ignores it. */
  requestId?: string;
}

/** A byte for each cell of `area`, in rows from the north: 0 unexplored, 128 explored, 255 observed. */
export interface Fog {
  area: Area;
  width: number;
  height: number;
  bytes: Uint8Array;
}

/** How far a player's events have been passed on. Store it to go on from there in a later run. */
export interface Position {
  seq: number;
  history: number;
}

export interface FollowOptions {
  /** By default events start from now. */
  after?: Position;
  /** Events were missed for good, or the host has loaded a save. They go on from now. */
  onReset?: () => void;
  /** It has stopped for a reason that will not pass, such as a revoked token. By default that is an uncaught error. */
  onError?: (error: WarfogError) => void;
}

export interface Follower {
  readonly position: Position;
  readonly isConnected: boolean;
  stop(): void;
}

export interface WatchOptions {
  /** The whole map by default. */
  area?: Area;
  /** It has stopped for a reason that will not pass, such as a refused area. By default that is an uncaught error. */
  onError?: (error: WarfogError) => void;
}

export interface Watcher<View> {
  readonly view: View;
  readonly isConnected: boolean;
  /** Changes the area. The next view covers it. */
  moveTo(area?: Area): void;
  stop(): void;
}

export interface ServerOptions {
  /** Such as `https://game.example.com`. */
  url: string | URL;
  token: string;
  /** `main` by default. */
  world?: string;
  /** With the host's token, the player to act as. */
  as?: string;
  /** How long to wait for one reply; 10,000 by default. */
  timeoutMs?: number;
  /** How long to keep sending a request again; 60,000 by default. */
  retryForMs?: number;
}

/** Something that sees, on a `FogMap`. */
export interface FogSource {
  /** In milli-cells. */
  at: readonly [number, number];
  /** In milli-cells. */
  radius: number;
  /** It looks over the cells that block up to this height. */
  elevation?: number;
}
