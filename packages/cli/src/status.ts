/** The exit statuses that do not follow from a document. Its kind gives those that do. */
export const EXIT = { failed: 1, usage: 2, noDevice: 3, inconclusive: 4, interrupted: 130 } as const;
