/** One laid-out graph as SVG. Its attributes give the colours of an export, and the page's styles go over them. */

import type { ChartGraph, Crowd, LiveInstance, Span } from "../api";
import { arrowhead, route } from "../arrows";
import { choosable, svg } from "../dom";
import type { Box, Layout } from "../layout/graph";
import { cornerOf, FONT, linesOf, SEATS } from "./layout";
import type { Page } from "./page";

const [INK, FAINT, PAPER, DESK, LIGHT] = ["#1d2129", "#626875", "#ffffff", "#f6f6f3", "#fff0ad"];
/** A map grows to fill its pane's width, but not past this height, which would push what is under it out of sight. */
const [PANE_HEIGHT, MOST_ZOOM] = [260, 1.15];

type Seat = { agent: string; x: number; y: number };

const boxOf = ({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box> = {}): Box => ({ x, y, width, height });

const words = (text: string, x: number, y: number, more: Record<string, string | number> = {}) =>
  svg("text", { x, y, fill: FAINT, "font-size": FONT.label, "text-anchor": "middle", ...more }, text);

export class Drawing {
  readonly element: SVGSVGElement;
  private readonly nodes = new Map<string, { box: Box; group: SVGElement }>();
  private readonly edges: SVGElement[];
  private readonly notes = svg("g");
  private readonly tokens = new Map<string, SVGElement>();

  constructor(
    graph: ChartGraph,
    layout: Layout,
    private readonly page: () => Page,
  ) {
    const { width, height } = layout;
    this.edges = graph.edges.map(({ from, to, label, span }, position) => {
      const edge = layout.routes[position];
      const path = route(edge?.points ?? []);
      const box = boxOf(edge?.label);
      const lines = linesOf(label).map((line, row) =>
        words(line, box.x + box.width / 2, box.y + (row + 1) * FONT.line - 2),
      );
      const arrow = svg("path", { d: path, fill: "none", stroke: FAINT, "marker-end": "url(#scenes-arrow)" });
      return this.linked(
        svg(
          "g",
          { class: "edge" },
          arrow,
          svg("g", { class: "wording" }, svg("rect", { ...box, class: "backdrop", fill: PAPER }), ...lines),
        ),
        `${from} to ${to}: ${label.join(" ")}`,
        span,
      );
    });
    for (const [position, node] of graph.nodes.entries()) {
      const { name, kind, span } = node;
      const box = boxOf(layout.boxes[position]);
      const isGate = ["and", "or", "xor"].includes(kind);
      const outline = {
        ...box,
        rx: cornerOf(node),
        fill: kind === "scene" ? DESK : PAPER,
        stroke: INK,
      };
      const strokes = {
        "stroke-width": kind === "closing" ? 3.5 : kind === "start" ? 2 : 1,
        "stroke-dasharray": isGate ? "4 2" : "none",
      };
      const isPlace = ["start", "place", "closing", "role"].includes(kind);
      const hasSubtitle = isGate || kind === "start" || kind === "closing";
      const middle = box.x + box.width / 2;
      const title = words(name, middle, box.y + (isPlace && !hasSubtitle ? 25 : 18), {
        fill: INK,
        "font-size": FONT.name,
        "font-weight": 600,
        class: "name",
      });
      const subtitle = hasSubtitle ? [words(kind, middle, box.y + 32)] : [];
      const group = svg("g", { class: `node ${kind}` }, svg("rect", { ...outline, ...strokes }), title, ...subtitle);
      this.nodes.set(name, { box, group: this.linked(group, `${isGate ? "transition" : kind} ${name}`, span) });
    }
    const marker = arrowhead("scenes-arrow", FAINT);
    const frame = {
      viewBox: `0 0 ${width} ${height}`,
      width,
      height,
      "font-family": FONT.family,
      style: `--width: ${width}px; --zoom: ${Math.min(MOST_ZOOM, Math.max(1, PANE_HEIGHT / height))}`,
    };
    const groups = [...this.nodes.values()].map(({ group }) => group);
    this.element = svg(
      "svg",
      frame,
      svg("defs", {}, marker),
      svg("rect", { class: "backdrop", width, height, fill: PAPER }),
      ...this.edges,
      ...groups,
      this.notes,
    );
  }

  private linked(group: SVGElement, name: string, span: Span | null): SVGElement {
    return span ? choosable(group, name, () => this.page().light(span)) : group;
  }

  /** On the map of scenes: who is where. */
  showCrowds(instances: LiveInstance[], crowds: [string, Crowd][]): void {
    const seats: Seat[] = [];
    const notes: SVGElement[] = [];
    const row = ({ agents, count }: Crowd, x: number, y: number, room: number) => {
      const shown = agents.slice(0, count > room ? room - 1 : room);
      seats.push(...shown.map(([agent], seat) => ({ agent, x: x + seat * SEATS.size, y })));
      if (count > room)
        notes.push(words(`+${count - shown.length}`, x + shown.length * SEATS.size, y + 4, { "font-size": 10 }));
    };
    for (const [name, { box }] of this.nodes) {
      const live = instances.filter(({ scene }) => scene === name);
      for (const [line, { id, members }] of live.slice(0, SEATS.rows).entries()) {
        const y = box.y + 37 + line * (SEATS.size + 2);
        notes.push(words(String(id), box.x + 12, y + 4));
        row(members, box.x + 32, y, SEATS.across);
      }
      if (live.length > SEATS.rows)
        notes.push(words(`+${live.length - SEATS.rows}`, box.x + 12, box.y + 16, { "font-size": 10 }));
      const crowd = crowds.find(([node]) => node === name)?.[1];
      if (crowd)
        row(
          crowd,
          box.x + box.width / 2 - ((Math.min(crowd.count, 3) - 1) * SEATS.size) / 2,
          box.y + box.height - 14,
          3,
        );
    }
    this.notes.replaceChildren(...notes);
    this.seat(seats);
  }

  /** An agent's token lasts from one moment to the next, so that it is seen to move. */
  private seat(seats: Seat[]): void {
    const idle = new Set(this.tokens.keys());
    const copies = new Map<string, number>();
    for (const { agent, x, y } of seats) {
      copies.set(agent, (copies.get(agent) ?? 0) + 1);
      const key = `${copies.get(agent)} ${agent}`;
      const token = this.tokens.get(key) ?? this.element.appendChild(this.token(agent));
      token.setAttribute("transform", `translate(${x} ${y})`);
      token.style.transform = `translate(${x}px, ${y}px)`;
      token.style.setProperty("--hue", String(this.page().hue(agent)));
      this.tokens.set(key, token);
      idle.delete(key);
    }
    for (const key of idle) {
      this.tokens.get(key)?.remove();
      this.tokens.delete(key);
    }
  }

  private token(agent: string): SVGElement {
    const initial = agent.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? "";
    const letter = words(initial, 0, 4, { fill: PAPER, "font-weight": 600 });
    return svg(
      "g",
      { class: "token tinted" },
      svg("title", {}, agent),
      svg("circle", { r: SEATS.size / 2 - 1, fill: INK }),
      letter,
    );
  }

  /** Inside a scene: the instance's place, and the move that led there. */
  showPlace(live?: LiveInstance): void {
    for (const [name, { group }] of this.nodes) {
      group.classList.toggle("current", name === live?.place);
      group.querySelector("rect")?.setAttribute("fill", name === live?.place ? LIGHT : PAPER);
    }
    for (const [position, edge] of this.edges.entries()) edge.classList.toggle("latest", position === live?.latest);
  }

  /** Where it is in the window. */
  boxOfNode(name: string): DOMRect | undefined {
    return this.nodes.get(name)?.group.getBoundingClientRect();
  }

  /** A file that needs none of the page's styles. */
  export(): Blob {
    const copy = this.element.cloneNode(true) as SVGSVGElement;
    for (const styled of [copy, ...copy.querySelectorAll("[style]")]) styled.removeAttribute("style");
    return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
  }
}
