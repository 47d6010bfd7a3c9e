// The replay bar and the strategy bar. Both play by asking Python for one move at a time.
import type { Connection } from "./connection";
import { button, dim, h, icon, setText } from "./dom";
import type { Board, Part } from "./protocol";

const MOVE_MS = 600;

/** A play-and-pause button that repeats a command for as long as `canGoOn`. */
function autoplay(
  connection: Connection,
  command: "redo" | "step",
  label: string,
  canGoOn: (board: Board) => boolean,
  signal: AbortSignal,
) {
  let timer: number | undefined;
  const element = button("", () => (timer === undefined ? start() : stop()), "primary");

  function tick(): void {
    if (!connection.unanswered.length && !connection.board.errand) connection.send(command);
  }
  function start(): void {
    if (!canGoOn(connection.board)) return;
    timer = window.setInterval(tick, MOVE_MS);
    element.replaceChildren(icon("pause"), "Pause");
    tick();
  }
  function stop(): void {
    clearInterval(timer);
    timer = undefined;
    element.replaceChildren(icon("play"), label);
  }
  function update(board: Board): void {
    dim(element, !canGoOn(board));
    if (timer !== undefined && (!canGoOn(board) || board.message?.tone === "refusal")) stop();
  }

  stop();
  signal.addEventListener("abort", stop);
  return { element, update, stop };
}

export function replayBar(connection: Connection, signal: AbortSignal): Part {
  const { send } = connection;
  const player = autoplay(
    connection,
    "redo",
    "Play",
    (board) => board.options.replay && board.place < board.length,
    signal,
  );
  const stepper = (name: "back" | "forward", command: "undo" | "redo") => {
    const element = button([icon(name)], () => {
      player.stop();
      send(command);
    });
    element.title = `Step ${name}`;
    element.setAttribute("aria-label", element.title);
    return element;
  };
  const [back, forward] = [stepper("back", "undo"), stepper("forward", "redo")];
  const scrubber = h("input", "scrubber", { type: "range", min: 0, "aria-label": "Move" });
  scrubber.addEventListener("input", () => {
    player.stop();
    send("seek", scrubber.valueAsNumber);
  });
  const place = h("span", "place");
  const takeOver = button("Take over", () => send("switch_off", "replay"));
  const element = h(
    "div",
    "strip group",
    {},
    back,
    player.element,
    forward,
    scrubber,
    place,
    takeOver,
  );

  function update(board: Board): void {
    element.hidden = !board.options.replay;
    player.update(board);
    dim(back, !board.place);
    dim(forward, board.place === board.length);
    scrubber.max = String(board.length);
    // While the thumb is being dragged, Python's answers are behind it.
    if (!connection.unanswered.length) scrubber.value = String(board.place);
    setText(place, `${board.place} / ${board.length}`);
  }

  return { element, update };
}

export function strategyBar(connection: Connection, signal: AbortSignal): Part {
  const { send } = connection;
  const player = autoplay(
    connection,
    "step",
    "Play to the end",
    (board) => Boolean(board.player) && !board.ending,
    signal,
  );
  const name = h("code");
  const step = button([icon("forward"), "Step"], () => {
    player.stop();
    send("step");
  });
  const takeBack = button("Take back", () => send("take_back"));
  const element = h(
    "div",
    "strip group",
    {},
    h("span", "wide", {}, "Player: ", name),
    step,
    player.element,
    takeBack,
  );

  function update(board: Board): void {
    element.hidden = !board.player;
    player.update(board);
    dim(step, Boolean(board.ending));
    setText(name, board.player ?? "");
  }

  return { element, update };
}
