/** What a layout is asked for, and what it gives. Nodes and edges are known by their positions in the lists. */

export type Point = { x: number; y: number };
export type Size = { width: number; height: number };
/** The point is the top left corner. */
export type Box = Point & Size;

export type Node = Size & {
  /** The radius of its corners, so that an arrow can end on its outline. */
  corner: number;
  /** It stands before, or after, every node that is not pinned. */
  pin?: "first" | "last";
};

export type Edge = { from: number; to: number; label?: Size };

export type Graph = {
  nodes: Node[];
  edges: Edge[];
  direction: "down" | "right";
  /** Square bends give each edge a lane of its own, for which a dense graph has no room. */
  bends: "square" | "slanted";
  /** Between two nodes of one layer. */
  spacing: number;
};

/** The points go from the edge's tail to its head. */
export type Route = { points: Point[]; label?: Box };

export type Layout = Size & { boxes: Box[]; routes: Route[] };

export type Request = { id: number; graph: Graph };
/** It has no layout if none could be made. */
export type Reply = { id: number; layout?: Layout };
