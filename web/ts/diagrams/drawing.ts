/** One diagram, laid out and drawn as SVG. */
import type { Diagram, DiagramArrow, ShapeKind, Span } from "../api";
import { arrowhead, route } from "../arrows";
import { choosable, svg } from "../dom";
import { layOut } from "../layout";
import type { Size } from "../layout/graph";
import { width } from "../scenes/layout";

const [TITLE, DETAIL, LINE, TIP] = [14, 12.5, 17, 11];

const labelOf = ({ lines, is_call }: DiagramArrow) => (is_call ? ["becomes"] : lines);

function sizeOf(lines: string[], isTitled: boolean): Size {
  const widths = lines.map((line, row) => (isTitled && row === 0 ? width(line, TITLE, "600") : width(line, DETAIL)));
  return {
    width: Math.max(...widths) + (isTitled ? 2 * TIP + 14 : 6),
    height: lines.length * LINE + (isTitled ? 12 : 2),
  };
}

const cornerOf = (kind: ShapeKind) => (kind === "step" ? 2 : 14);

/** As in SDL, a send has a point and a receive has a notch. */
function outline(kind: ShapeKind, width: number, height: number): SVGElement {
  const path = (d: string) => svg("path", { d });
  if (kind === "send") return path(`M0,0H${width - TIP}L${width},${height / 2}L${width - TIP},${height}H0z`);
  if (kind === "receive") return path(`M0,0H${width}V${height}H0L${TIP},${height / 2}z`);
  if (kind === "joiner")
    return path(`M${TIP},0H${width - TIP}L${width},${height / 2}L${width - TIP},${height}H${TIP}L0,${height / 2}z`);
  return svg("rect", { width, height, rx: cornerOf(kind) });
}

const words = (lines: string[], middle: number, top: number, isTitled: boolean) =>
  lines.map((line, row) =>
    svg("text", { x: middle, y: top + row * LINE, "font-size": isTitled && row === 0 ? TITLE : DETAIL }, line),
  );

export async function draw(diagram: Diagram, point: (span: Span) => void): Promise<SVGElement> {
  const { shapes, arrows } = diagram;
  const layout = await layOut({
    direction: "down",
    bends: "square",
    spacing: 24,
    nodes: shapes.map(({ kind, lines }) => ({ ...sizeOf(lines, true), corner: cornerOf(kind) })),
    edges: arrows.map((arrow) => ({
      from: arrow.from,
      to: arrow.to,
      label: labelOf(arrow).length ? sizeOf(labelOf(arrow), false) : undefined,
    })),
  });
  const linked = (group: SVGElement, name: string, span: Span | null) =>
    span ? choosable(group, name, () => point(span)) : group;

  const paths: SVGElement[] = [];
  const labels = arrows.flatMap((arrow, position) => {
    const { points = [], label } = layout.routes[position] ?? {};
    const d = route(points);
    paths.push(svg("path", { d, class: arrow.is_call ? "arrow call" : "arrow", "marker-end": "url(#diagram-arrow)" }));
    if (!label) return [];
    const texts = words(labelOf(arrow), label.x + label.width / 2, label.y + LINE - 4, false);
    const group = svg("g", { class: "label" }, svg("rect", label), ...texts);
    return linked(group, sentence(diagram, arrow), arrow.span);
  });
  const boxes = shapes.map(({ kind, lines, span }, position) => {
    const { x = 0, y = 0, width = 0, height = 0 } = layout.boxes[position] ?? {};
    const place = { class: `shape ${kind}`, transform: `translate(${x} ${y})` };
    const group = svg("g", place, outline(kind, width, height), ...words(lines, width / 2, LINE + 2, true));
    return linked(group, lines.join(" "), span);
  });
  const marker = arrowhead("diagram-arrow");
  const frame = { viewBox: `0 0 ${layout.width} ${layout.height}`, style: `--width: ${layout.width}px` };
  return svg("svg", frame, svg("defs", {}, marker), ...paths, ...boxes, ...labels);
}

function sentence({ shapes }: Diagram, { from, to, lines, is_call, span }: DiagramArrow): string {
  const [source, target] = [from, to].map((position) => shapes[position]?.lines.join(" "));
  if (is_call) return `${source} becomes ${target}`;
  if (span) return `${source} sends ${lines.join(", ")} to ${target}`;
  return `${source}; ${lines[0] ?? "then"} ${target}`;
}

export const sentences = (diagram: Diagram) => diagram.arrows.map((arrow) => sentence(diagram, arrow));
