// The shapes of the worker's page. They stand here so that it doesn't have to download them.

import type { Graph, GraphObject, Photo, Sketch, Span } from "../editor/types.js";
import type { Checks } from "./checks.js";

export type Kind = "describe" | "ground";
export type Content = { text?: string; sketch?: Sketch; pasted?: boolean };
export type Draft = Content & { at: number; seconds: number };
export type Answer = { text?: string; graph?: Graph; active_seconds?: number; pasted?: boolean };

export interface Task {
	id: number;
	kind: Kind;
	image: Photo;
	sentence: string | null;
	suggestion: Graph | null;
	singulars: Record<string, string>;
	earlier: string[];
	boxes: GraphObject[];
	draft: Draft | null;
	/** The answer gets feedback, which comes before the next task. */
	wait: boolean;
}
/** The whole task is kept, so that it outlives its lease. */
export type Entry = { task: Task; answer?: Answer };
/** Why there is no task of a kind, and in how many seconds there may be one. */
export type Shortage = { kind: Kind; reason: string; message: string; seconds: number };

/** What the desk asks of the page. */
export interface Screen {
	task(task: Task, picture?: HTMLImageElement): void;
	/** The task on the screen has been fetched again. If `outdated`, its draft or suggestion has changed. */
	refresh(task: Task, outdated: boolean): void;
	refusal(message: string): void;
	busy(busy: boolean): void;
	receipt(receipt: object): Promise<void>;
	nothing(shortages: Shortage[]): void;
	stopped(error: unknown): void;
}

export interface Verdict {
	ok: boolean;
	score: number;
	limit: number;
	nearest: string | null;
	shared: Span[];
	shared_in_nearest: Span[];
}
export interface Listener {
	verdict(text: string, verdict: Verdict): void;
	sentences(sentences: string[]): void;
	/** The text's facts, if the photo has every one of them already. */
	hint(text: string, known: string[]): void;
}

export interface DescriberOptions {
	task: Pick<Task, "id" | "image" | "earlier" | "boxes" | "draft">;
	picture?: HTMLImageElement;
	checks?: Checks;
	actions: Node[];
	onChange?(content: Content): void;
	onSubmit(text: string): void;
}
