const buildStarPath = (points: number, outer: number, inner: number) =>
  `M${Array.from({ length: 2 * points }, (_, index) => {
    const [radius, angle] = [index % 2 ? inner : outer, (index * Math.PI) / points];
    return `${(radius * Math.sin(angle)).toFixed(1)},${(-radius * Math.cos(angle)).toFixed(1)}`;
  }).join(" ")}z`;

/** Each is about 14 across, centred on the origin. */
const GLYPHS: Record<string, string> = {
  full: buildStarPath(5, 9.5, 4),
  six_pointed: buildStarPath(6, 9.5, 5.4),
  secondary: buildStarPath(4, 9, 3.2),
  fort: "M-6,6V-6h3v2.5h1.5V-6h3v2.5H3V-6h3V6z",
  port: "M-1.2,-4.5a1.9,1.9 0 1 1 2.4,0V3.2Q3.6,2.6 3.8,0H6.2Q5.6,5.2 0,6.4Q-5.6,5.2 -6.2,0H-3.8Q-3.6,2.6 -1.2,3.2z",
  silo: "M0,-7 7,6H-7z",
  spaceport: "M0,-8Q4,-4 3,2L6,7H-6L-3,2Q-4,-4 0,-8z",
  ship: "M-8,1Q-8,-1 -4,-2Q-3,-6 0,-6T4,-2Q8,-1 8,1Q8,4 0,4T-8,1z",
  station: "M-8,-5h4v4h1.5v-2h5v2H4v-4h4V5H4V1H2.5v2h-5V1H-4v4h-4z",
};

export function Glyph({ name, lost }: { name: string; lost?: boolean }) {
  return (
    <>
      {lost && <circle class="lost-ring" r="10" />}
      <path class={`glyph ${name}`} d={GLYPHS[name]} />
    </>
  );
}

export const Icon = ({ name }: { name: string }) => (
  <svg class="icon-mark" viewBox="-11 -11 22 22" aria-hidden="true">
    {name in GLYPHS || name === "lost" ? (
      <Glyph name={name === "lost" ? "full" : name} lost={name === "lost"} />
    ) : (
      <rect class={`swatch ${name}`} x="-9" y="-9" width="18" height="18" />
    )}
  </svg>
);
