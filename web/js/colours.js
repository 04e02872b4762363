// The colours of the ground: its hue is the total from the start, and it darkens with the danger.

// The palette's shape is that of engine/picture.hpp, with the last shade for walls.
export const levels = 240;
const bands = 12;
const shades = 32;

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
    table[level * shades + shades - 1] = packed(wall);
  }
  return table;
}

const palettes = [paletteOf(themes.light), paletteOf(themes.dark)];

/** @param {boolean} isDark */
export const paletteFor = (isDark) => palettes[Number(isDark)];

/**
 * The pixel for each level of the field, on safe ground.
 * @param {boolean} isDark
 */
export const rampOf = (isDark) =>
  Uint32Array.from({ length: levels }, (_, level) => paletteFor(isDark)[level * shades]);
