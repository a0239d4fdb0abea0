import { badArgument } from '../error.js';
import { fogOf } from '../fog.js';
import { INT, json, whole } from './arguments.js';
import { Handle, withEngine } from './wasm.js';

/** @import {WasmFogMap} from '../../built/engine.js' */
/** @import {Area, Cell, CellShape, Fog, FogSource, Visibility, Wrap} from '../types.js' */

/** @type {(byte: number) => Visibility} */
const visibilityOf = (byte) => (byte === 255 ? 'observed' : byte === 128 ? 'explored' : 'unexplored');
/** @type {(viewer: number) => number} */
const viewerOf = (viewer) => whole('viewer', viewer, 0, 2 ** 32 - 1);

/** The fog of any number of viewers on one map, without a game. A viewer is a number of your choice. */
export class FogMap {
  #map;

  /**
   * @private
   * @param {WasmFogMap} map
   */
  constructor(map) {
    this.#map = new Handle(map, 'fog map');
    /** @readonly @type {Area} All cells of the map. */
    this.area = JSON.parse(map.area());
  }

  /**
   * A map on which no cell blocks sight.
   * @param {Area} area Within the cells from -2048 to 2047.
   * @param {{shape?: CellShape, wrap?: Wrap}} [grid]
   * @returns {Promise<FogMap>}
   */
  static create(area, { shape = 'square', wrap = 'none' } = {}) {
    return withEngine((engine) => new FogMap(engine.WasmFogMap.create(json(area), json(shape), json(wrap))));
  }

  /**
   * @param {Uint8Array} save
   * @returns {Promise<FogMap>}
   */
  static async load(save) {
    if (!(save instanceof Uint8Array)) throw badArgument('save', 'expected a Uint8Array');
    return withEngine((engine) => new FogMap(engine.WasmFogMap.load(save)));
  }

  /** @returns {Uint8Array} The whole map, with every viewer's fog. */
  save() {
    return this.#map.use((map) => map.save());
  }

  /**
   * Makes cells hide what is behind them from the sources whose elevation is below `height`, from the next update on.
   * @param {Area} area
   * @param {number} height 0 to 255.
   */
  setBlocks(area, height) {
    this.#map.use((map) => map.set_blocks(json(area), whole('height', height, 0, 255)));
  }

  /**
   * Makes a viewer observe from these sources, and no others.
   * @param {number} viewer
   * @param {readonly FogSource[]} sources
   */
  update(viewer, sources) {
    const numbers = new Int32Array(sources.length * 4);
    sources.forEach(({ at, radius, elevation = 0 }, index) => {
      numbers[index * 4] = whole('at', at?.[0], -INT, INT);
      numbers[index * 4 + 1] = whole('at', at?.[1], -INT, INT);
      numbers[index * 4 + 2] = whole('radius', radius, 0, INT);
      numbers[index * 4 + 3] = whole('elevation', elevation, 0, 65_535);
    });
    this.#map.use((map) => map.update(viewerOf(viewer), numbers));
  }

  /**
   * @param {number} viewer
   * @param {Readonly<Cell>} cell
   * @returns {Visibility}
   */
  visibility(viewer, [x, y]) {
    return visibilityOf(this.#map.use((map) => map.visibility(viewerOf(viewer), whole('cell', x, -INT, INT), whole('cell', y, -INT, INT))));
  }

  /**
   * The cells that the viewer's last update changed, with what they are now.
   * @param {number} viewer
   * @returns {{cell: Cell, visibility: Visibility}[]}
   */
  changedCells(viewer) {
    const numbers = this.#map.use((map) => map.changed_cells(viewerOf(viewer)));
    return Array.from({ length: numbers.length / 3 }, (_, index) => (
      { cell: [numbers[index * 3], numbers[index * 3 + 1]], visibility: visibilityOf(numbers[index * 3 + 2]) }));
  }

  /**
   * @param {number} viewer
   * @param {Area} [area] The whole map by default.
   * @returns {Fog}
   */
  fog(viewer, area = this.area) {
    return fogOf(area, this.#map.use((map) => map.bytes(viewerOf(viewer), json(area))));
  }

  /** Frees its memory now, and not when it is collected. */
  close() {
    this.#map.close();
  }
}
