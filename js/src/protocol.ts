// What Python and the page say to each other. The other side is widget/board.py and commands.py.
// In JupyterLite a null arrives as undefined, so nothing here is compared with null.

/** A card's two-letter code, such as "TH", or "draw". */
export type Move = string;

export interface Deck {
  shapes: string;
  back: string;
  cards: Record<string, { name: string; face: string; ink: string }>;
  rules: Record<string, string>;
}

export type Switch = "explore" | "show_odds" | "replay" | "winnable_only" | "four_colour";

/** An answer that Python works out in the background. */
export type Slow<Answer> = Partial<Answer> & {
  pending?: true;
  progress?: number | null;
  error?: string;
};

export interface Chance {
  win: number;
  exact: boolean;
}

export interface Verdict {
  scores: Record<Move, number>;
  best: number;
  verdict: "winnable" | "lost" | "never";
  lastWinnable: number;
}

export interface Review {
  /** The chance before each move, and at the end. */
  chances: Chance[];
  /** For each move, the change that the choice made. The rest of its step is luck. */
  decisions: number[];
  summary: string;
  entries: { place: number; label: string; text: string; better: Move | null }[];
}

export interface Scorecard {
  number: string;
  hole: number;
  holes: number;
  par: number;
  scores: number[];
  total: number;
  toPar: number;
  isOver: boolean;
}

export interface Board {
  acknowledged: Record<string, number>;
  /** Python has more to say, and will when asked. */
  waiting: boolean;
  /** Python is about to change the game. */
  errand: boolean;

  dealCount: number;
  deal: string | null;
  rules: string;
  columns: string[][];
  waste: string[];
  stockSize: number;
  cardsLeft: number;
  score: number;
  run: number;
  ending: "won" | "lost" | null;
  place: number;
  length: number;
  record: string | null;

  standing: string;
  spoken: string;
  message: { text: string; tone: "note" | "refusal"; shake: Move | null } | null;
  messageCount: number;

  options: Record<Switch | "allow_hints" | "allow_odds", boolean>;
  player: string | null;
  round: Scorecard | null;
  hint: ({ plays: string[] } & Slow<{ move: Move | null; reason: string }>) | null;
  odds: Slow<Chance> | null;
  explore: ({ stock: string[] } & Slow<Verdict>) | null;
  review: Slow<Review> | null;
  expertScores: ({ scores: number[] } & Slow<object>) | null;
}

type Plain =
  | "undo"
  | "redo"
  | "restart"
  | "hint"
  | "solution"
  | "step"
  | "review"
  | "close_review"
  | "new_deal"
  | "next_hole"
  | "leave_round"
  | "show_record"
  | "take_back";

export type Order =
  | [name: Plain]
  | [name: "play" | "deal" | "rules" | "load" | "start_round", value: string]
  | [name: "column" | "seek", value: number]
  | [name: "switch_on" | "switch_off", value: Switch];

export interface Command {
  sender: string;
  id: number;
  deal: number;
  name: Order[0];
  /** Left out rather than null, which Python in a browser does not read as None. */
  value?: string | number;
}

export interface Traits {
  _deck: Deck;
  _board: Board;
  _commands: Command[];
}

export type Send = (...order: Order) => void;

/** A piece of the table: built once, then updated in place so that focus is never lost. */
export interface Part {
  element: HTMLElement;
  update(board: Board): void;
}
