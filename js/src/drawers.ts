// Analyse, More and Help: closed until asked for, and open one at a time.
import { button, h, setText } from "./dom";
import type { Board, Deck, Part, Send, Switch } from "./protocol";

function toggle(option: Switch, label: string, detail: string, send: Send): Part {
  const box = h("input", "", { type: "checkbox" });
  box.addEventListener("change", () => send(box.checked ? "switch_on" : "switch_off", option));
  const words = h("span", "", {}, label, " ", h("span", "detail", {}, detail));
  return {
    element: h("label", "toggle", {}, box, words),
    update: (board) => {
      box.checked = board.options[option];
    },
  };
}

function analyse(send: Send, sendAndClose: Send): Part {
  const odds = toggle(
    "show_odds",
    "Odds meter",
    "Your chance to win, without seeing the stock.",
    send,
  );
  const explore = toggle(
    "explore",
    "Explore (sees the stock)",
    "Marks each move with its best score.",
    send,
  );
  const solution = button("Watch a solution", () => sendAndClose("solution"));
  const replay = button("Replay this game", () => {
    send("switch_on", "replay");
    sendAndClose("restart");
  });
  const review = button("Review my moves", () => sendAndClose("review"));
  const actions = h("div", "group", {}, solution, replay, review);

  function update(board: Board): void {
    odds.update(board);
    explore.update(board);
    odds.element.hidden = review.hidden = !board.options.allow_odds;
    explore.element.hidden = solution.hidden = !board.options.allow_hints;
  }

  return { element: h("div", "drawer", {}, odds.element, explore.element, actions), update };
}

function more(send: Send): Part {
  const toggles = [
    toggle(
      "winnable_only",
      "Winnable deals only",
      "New deal skips deals that nobody could win.",
      send,
    ),
    toggle("four_colour", "Four-colour deck", "Blue diamonds and green clubs.", send),
  ];

  const number = h("input", "field number", {
    inputmode: "numeric",
    placeholder: "any",
    maxlength: 40,
  });
  const start = button("Play nine holes", () => send("start_round", number.value));
  number.addEventListener("keydown", ({ key }) => key === "Enter" && start.click());
  const newRound = h("div", "group", {}, h("label", "", {}, "Round number", number), start);
  const leave = button("Leave the round", () => send("leave_round"));

  const record = h("input", "field text", { readonly: "" });
  record.addEventListener("focus", () => record.select());
  const copy = button("Copy", async () => {
    record.select();
    // Without a secure page there is no clipboard, but the text is now selected.
    const copied = await navigator.clipboard?.writeText(record.value).then(
      () => true,
      () => false,
    );
    setText(copy, copied ? "Copied" : "Press Ctrl+C");
  });
  const reveal = button("Show it (lists the stock)", () => send("show_record"));
  const pasted = h("textarea", "field text", {
    rows: 1,
    spellcheck: "false",
    placeholder: "a record or a board",
  });
  const load = button("Load", () => send("load", pasted.value));

  function update(board: Board): void {
    for (const part of toggles) part.update(board);
    newRound.hidden = Boolean(board.round);
    leave.hidden = !board.round;
    if (record.value !== (board.record ?? "")) {
      record.value = board.record ?? "";
      setText(copy, "Copy");
    }
    copy.hidden = !board.record;
    reveal.hidden = Boolean(board.record);
  }

  const element = h(
    "div",
    "drawer",
    {},
    newRound,
    leave,
    h(
      "div",
      "group",
      {},
      h("label", "wide", {}, h("span", "caption", {}, "Record"), record),
      copy,
      reveal,
    ),
    h("div", "group", {}, h("label", "wide", {}, h("span", "caption", {}, "Paste"), pasted), load),
    ...toggles.map((part) => part.element),
  );
  return { element, update };
}

function help(deck: Deck): Part {
  const rules = h("span");
  const keys = { "1–7": "play a column", D: "draw", U: "undo", R: "redo", H: "hint" };
  const keyList = Object.entries(keys).map(([key, action]) =>
    h("span", "", {}, h("kbd", "", {}, key), ` ${action}`),
  );
  const element = h(
    "div",
    "drawer",
    {},
    h(
      "p",
      "",
      {},
      "Clear the columns. Play an uncovered card onto the waste if it is one rank higher or lower, in any suit. ",
      rules,
    ),
    h(
      "p",
      "",
      {},
      "Draw from the stock whenever you like, but there is no second pass. A low score is good: a point for each card left in the columns or, if you win, minus one for each card left in the stock.",
    ),
    h("p", "keys", {}, ...keyList),
  );
  return {
    element,
    update: (board) => setText(rules, `Under ${board.rules} rules: ${deck.rules[board.rules]}`),
  };
}

export function drawers(deck: Deck, send: Send): Part & { buttons: HTMLElement[] } {
  const sendAndClose: Send = (...order) => {
    send(...order);
    open();
  };
  const parts = Object.entries({
    Analyse: analyse(send, sendAndClose),
    More: more(send),
    Help: help(deck),
  }).map(([name, part]) => {
    const opener = button(name, () => open(part.element.hidden ? part : undefined), "quiet");
    return { part, opener };
  });

  function open(chosen?: Part): void {
    for (const { part, opener } of parts) {
      if (part.element.matches(":focus-within")) opener.focus();
      part.element.hidden = part !== chosen;
      opener.setAttribute("aria-expanded", String(part === chosen));
    }
  }

  open();
  return {
    element: h("div", "", {}, ...parts.map(({ part }) => part.element)),
    buttons: parts.map(({ opener }) => opener),
    update: (board) => {
      for (const { part } of parts) part.update(board);
    },
  };
}
