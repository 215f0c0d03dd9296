// The editor's shapes. They stand here so that no page has to download them.

/** x, y, width and height. */
export type Box = [number, number, number, number];
export type Point = { x: number; y: number };
export type Size = { width: number; height: number };
/** Start and end, in code points of the sentence. */
export type Span = [number, number];
export type Photo = Size & { url: string; preview_url?: string };

export interface GraphObject {
	name: string;
	attributes?: string[];
	count?: number | null;
	box?: Box;
	absent?: boolean;
	/** Of the earlier box that it reuses. */
	key?: string;
	span?: Span;
	/** A detector's boxes for it, best first. */
	candidates?: Box[];
}
export type Relation = { subject: number; predicate: string; object: number };
export type Graph = { objects: GraphObject[]; relations: Relation[] };

/** An object being edited. */
export interface Thing extends Omit<GraphObject, "attributes"> {
	id: number;
	/** As typed, with commas between them. */
	attributes: string;
	count: number | null;
	/** The box is a proposal that the worker has yet to accept. */
	offered?: boolean;
	/** Shared by the members of a plural that are boxed one by one. */
	family?: number;
	/** It stands for the members of a plural that are still to be boxed. */
	each?: boolean;
}
/** A relation whose ends are ids. */
export type Link = Relation & { id: number };
export type Sketch = { things: Thing[]; links: Link[]; nextId: number };

export type Offer = Pick<GraphObject, "box" | "key">;
/** What the next object picked is for: a new link, or one end of an old one. */
export type Picking = { subject: number } | { link: number; end: "subject" | "object" };
/** A step of the history. */
export type Moment = { sketch: Sketch; selected: number | undefined };

/** What one pointer does between its press and its release. */
export interface Drag {
	move(at: Point): void;
	drop(at: Point): void;
	cancel(): void;
	/** Called in place of the others when the pointer hardly moved. */
	click(): void;
}
export type Word = { span: Span; button: HTMLButtonElement };
export type Row = { element: HTMLElement; draw(): void };

export interface EditorOptions {
	image: Photo;
	sentence: string;
	/** What to start from. */
	graph?: Graph | null;
	/** The graph's boxes are proposals, which must be accepted. */
	suggested?: boolean;
	/** Unfinished work, in place of `graph`. */
	sketch?: Sketch;
	/** The image's earlier boxes, for reuse. */
	boxes?: GraphObject[];
	/** Of the sentence's plural words, to name each member by. */
	singulars?: Record<string, string>;
	/** The photo, if it has been preloaded. */
	picture?: HTMLImageElement;
	readOnly?: boolean;
	submitLabel?: string;
	/** More buttons for the bar. */
	actions?: Node[];
	onSubmit?(graph: Graph): void;
	onChange?(): void;
}
