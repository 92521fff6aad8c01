/** A line chart of each side's score by round. */
import { formatList, formatNumber, t } from "../../i18n";
import { say } from "../../i18n/ruleSystemText";
import type { ChartView } from "../../net/protocol";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [300, 130, 30, 290, 8, 112];
const DASHES = ["", "6 4", "2 4"];

/** Draws one line a side. The lines differ by their dashes too, and the label reads them out. */
export function RoundChart({ chart }: { chart: ChartView }) {
  const known = chart.series.filter(({ points }) => points.some((point) => point !== null));
  const rounds = Math.max(...known.map(({ points }) => points.length - 1));
  if (rounds < 1) return null;
  const highest = Math.max(1, ...known.flatMap(({ points }) => points.map((point) => point ?? 0)));
  const x = (round: number) => LEFT + ((RIGHT - LEFT) * round) / rounds;
  const y = (value: number) => BOTTOM - ((BOTTOM - TOP) * Math.max(value, 0)) / highest;
  const descriptions = known.map(({ label, points }) => {
    const values = points.map((point) => (point === null ? "?" : formatNumber(point)));
    return `${say(label)}: ${formatList(values)}`;
  });
  const ticks = Array.from({ length: rounds + 1 }, (_, round) => round);
  return (
    <figure class="chart">
      <figcaption>{say(chart.title)}</figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={descriptions.join("; ")}>
        {[...new Set([0, Math.round(highest / 2), highest])].map((value) => (
          <g key={value}>
            <line x1={LEFT} x2={RIGHT} y1={y(value)} y2={y(value)} />
            <text x={LEFT - 6} y={y(value) + 3} text-anchor="end">
              {formatNumber(value)}
            </text>
          </g>
        ))}
        {ticks
          .filter((round) => round % Math.ceil(rounds / 12) === 0)
          .map((round) => (
            <text key={round} x={x(round)} y={HEIGHT - 4} text-anchor="middle">
              {round || t("chart.start")}
            </text>
          ))}
        {known.map(({ colour, points }, index) => {
          const dots = points.flatMap((value, at) => (value === null ? [] : [[x(at), y(value)]]));
          return (
            <g key={index} style={{ "--seat": colour }}>
              <polyline points={dots.join(" ")} stroke-dasharray={DASHES[index % 3]} />
              {dots.map(([cx, cy]) => (
                <circle key={cx} cx={cx} cy={cy} r="2.5" />
              ))}
            </g>
          );
        })}
      </svg>
      <ul>
        {known.map(({ label, colour }, index) => (
          <li key={index} style={{ "--seat": colour }}>
            <svg viewBox="0 0 22 4" aria-hidden="true">
              <polyline points="0,2 22,2" stroke-dasharray={DASHES[index % 3]} />
            </svg>
            {say(label)}
          </li>
        ))}
      </ul>
    </figure>
  );
}
