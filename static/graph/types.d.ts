// The shapes of a graph's drawing. They stand here so that no page has to download them.

export type GraphObject = { name: string; attributes?: string[]; count?: number | null };
export type GraphRelation = { subject: number; predicate: string; object: number };
export type Graph = { objects: GraphObject[]; relations: GraphRelation[] };
export type Point = { x: number; y: number };
/** The centre and size. */
export type Place = Point & { width: number; height: number };
export type Part = { kind: "object" | "relation"; index: number };

export interface Options {
	/** Called on pointer and keyboard focus alike. */
	onHover?(part: Part | null): void;
	/** With this, parts are buttons. */
	onSelect?(part: Part): void;
	/** An object's colour number. By default, its index. */
	colourOf?(index: number): number;
}
