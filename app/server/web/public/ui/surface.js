// A canvas that fits its element, and is drawn only when there is something new to show.

export class Surface {
  canvas = document.createElement('canvas');
  /** In CSS pixels, as is everything that is drawn. */
  width = 0;
  height = 0;
  #frame = 0;
  #last = 0;
  #paint;

  /**
   * @param {string} className
   * @param {(pen: CanvasRenderingContext2D, elapsedMs: number) => boolean} paint Returns whether
   *   something is moving, and so needs the next frame too.
   */
  constructor(className, paint) {
    this.#paint = paint;
    this.canvas.className = className;
    new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
      this.redraw();
    }).observe(this.canvas);
  }

  redraw() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame((time) => {
      this.#frame = 0;
      const { canvas, width, height } = this;
      if (!canvas.isConnected || width === 0 || height === 0) return;
      const ratio = Math.min(devicePixelRatio, 2);
      const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
      if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
      const pen = penOf(canvas, true);
      pen.setTransform(ratio, 0, 0, ratio, 0, 0);
      const elapsed = Math.min(time - this.#last, 100);
      this.#last = time;
      if (this.#paint(pen, elapsed)) this.redraw();
    });
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {boolean} [isOpaque] Such a canvas is quicker to copy.
 * @returns {CanvasRenderingContext2D}
 */
export function penOf(canvas, isOpaque = false) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: !isOpaque }));
}

/**
 * @param {number} width
 * @param {number} height
 * @returns {HTMLCanvasElement}
 */
export function sheet(width, height) {
  return Object.assign(document.createElement('canvas'), { width, height });
}

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => number} colourAt As 0xRRGGBBAA.
 * @returns {HTMLCanvasElement}
 */
export function mosaic(width, height, colourAt) {
  const [canvas, image] = [sheet(width, height), new ImageData(width, height)];
  const pixels = new DataView(image.data.buffer);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) pixels.setUint32(4 * (y * width + x), colourAt(x, y));
  }
  penOf(canvas).putImageData(image, 0, 0);
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string | CanvasGradient} colour
 * @param {ReadonlyArray<readonly number[]>} corners
 */
export function polygon(pen, colour, corners) {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
  pen.closePath();
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string | CanvasGradient} colour
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} [radiusY]
 */
export function blob(pen, colour, x, y, radius, radiusY = radius) {
  pen.beginPath();
  pen.ellipse(x, y, radius, radiusY, 0, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * Scenery that looks random, and is the same at every visit.
 * @param {number} x
 * @param {number} y
 * @param {number} salt
 * @returns {number} From 0 up to 1.
 */
export function scatter(x, y, salt) {
  let bits = Math.imul(x, 0x27d4eb2f) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt + 1, 0x3c6ef372);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
