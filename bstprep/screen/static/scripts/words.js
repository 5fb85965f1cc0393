// Turns of phrase that the pages share.

export const HUMOURS = ["blood", "sweat", "tears"];

export const total = (bid) => HUMOURS.reduce((sum, humour) => sum + bid[humour], 0);

export const titled = (word) => word.charAt(0).toUpperCase() + word.slice(1);
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

export function listed(names) {
  return names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} and ${last(names)}`;
}

export const last = (items) => items[items.length - 1];

/** A line of the story without the terminal's bead gauges, which the clocks already show. */
export const spoken = (told) => told.words.replace(/[●○]+ /g, "");
