// Colours the ground: its hue is the total from the start, and it darkens with the danger.

export const levels = 240;
const bands = 12;
const shades = 32;
const widestPicture = 1024;

const themes = {
  light: {
    ramp: [[255, 243, 176], [190, 229, 160], [118, 205, 182], [122, 186, 228], [168, 160, 230]],
    unreached: [232, 229, 220], wall: [33, 41, 45], deepest: 0.36,
  },
  dark: {
    ramp: [[206, 170, 72], [104, 166, 96], [40, 148, 136], [56, 120, 186], [112, 92, 196]],
    unreached: [112, 124, 130], wall: [9, 12, 14], deepest: 0.55,
  },
};

/** @param {number[]} colour */
const packed = ([red, green, blue]) => (255 << 24) | (blue << 16) | (green << 8) | red;

/** @param {typeof themes.light} theme */
function paletteOf({ ramp, unreached, wall, deepest }) {
  const table = new Uint32Array((levels + 1) * shades);
  for (let level = 0; level <= levels; ++level) {
    const place = (level / levels) * (ramp.length - 1);
    const stop = Math.floor(place);
    // Each band brightens toward its far edge, which draws the lines of equal total.
    const banding = 0.9 + 0.1 * ((level * bands / levels) % 1);
    const hue = level === levels ? unreached
      : ramp[stop].map((low, at) => (low + (ramp[stop + 1][at] - low) * (place - stop)) * banding);
    for (let shade = 0; shade < shades; ++shade) {
      table[level * shades + shade] = packed(hue.map((channel) => channel * (1 - deepest * shade / shades)));
    }
  }
  return { table, wall: packed(wall) };
}

const palettes = { light: paletteOf(themes.light), dark: paletteOf(themes.dark) };

/**
 * The pixel for each level of the field, on safe ground.
 * @param {boolean} isDark
 */
export const rampOf = (isDark) =>
  Uint32Array.from({ length: levels }, (_, level) => palettes[isDark ? "dark" : "light"].table[level * shades]);

/**
 * Evenly spaced cells, of which no more than `most` go each way.
 * @template {Uint8Array | Float64Array} Values
 * @param {Values} all
 * @param {number} rows
 * @param {number} cols
 * @param {number} most
 */
export function sampled(all, rows, cols, most) {
  const [height, width] = [Math.min(rows, most), Math.min(cols, most)];
  if (height === rows && width === cols) return { values: all, width, height };
  const values = /** @type {Values} */ (all.slice(0, width * height));
  for (let row = 0, at = 0; row < height; ++row) {
    const first = Math.floor(row * rows / height) * cols;
    for (let col = 0; col < width; ++col) values[at++] = all[first + Math.floor(col * cols / width)];
  }
  return { values, width, height };
}

/**
 * @param {Uint8Array | Float64Array} values
 * @param {number} wall
 */
export function rangeOf(values, wall) {
  let low = Infinity;
  let high = 0;
  for (let at = 0; at < values.length; ++at) {
    const value = values[at];
    if (value < low) low = value;
    if (value > high && value < wall) high = value;
  }
  return { low, high };
}

/**
 * @param {Uint8Array | Float64Array} allCosts Of bytes, 255 is a wall.
 * @param {Float64Array} allTotals
 * @param {number} rows
 * @param {number} cols
 * @param {Look} look
 * @returns {Picture}
 */
export function pictureOf(allCosts, allTotals, rows, cols, look) {
  const { values: costs, width, height } = sampled(allCosts, rows, cols, widestPicture);
  const totals = sampled(allTotals, rows, cols, widestPicture).values;
  const { table, wall } = palettes[look.isDark ? "dark" : "light"];
  const wallCost = costs instanceof Uint8Array ? 255 : Infinity;
  const { low, high } = rangeOf(costs, wallCost);
  const farthest = rangeOf(totals, Infinity).high;
  const perShade = high > low ? (shades - 1) / (high - low) : 0;
  const perLevel = farthest > 0 ? (levels - 1) / farthest : 0;
  const reach = look.showsField ? farthest : -1;
  const pixels = new Uint32Array(width * height);
  for (let at = 0; at < pixels.length; ++at) {
    const cost = costs[at];
    const total = totals[at];
    const level = total <= reach ? (total * perLevel) | 0 : levels;
    pixels[at] = cost === wallCost ? wall : table[level * shades + (((cost - low) * perShade) | 0)];
  }
  return { pixels: new Uint8ClampedArray(pixels.buffer), width, height, farthest };
}
