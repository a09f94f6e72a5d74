const oldest = 10;
const newest = 34;

/** The kubelets for which a KubeletConfiguration file can be previewed, newest first. */
export const targetVersions = Array.from(
  { length: newest - oldest + 1 },
  (_, index) => `1.${newest - index}`,
);

/** The minor versions whose real kubelets the tables of flags were compared with. */
export const measuredMinors = [17, 18, 20, 21, 22, 23, 24, 25, 29, 30, 31, 32, 33, 34];
