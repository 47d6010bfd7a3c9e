// Draws what Python sends and reports what the player did. It knows no rule of the game.
import type { RenderProps } from "@anywidget/types";
import { Connection, type Traits } from "./connection";
import { h } from "./dom";
import { drawers } from "./drawers";
import { felt } from "./felt";
import { foresee } from "./foresee";
import { listenForKeys } from "./keyboard";
import { keypad } from "./keypad";
import { explorePanel, oddsMeter } from "./meters";
import type { Part } from "./part";
import { replayBar, strategyBar } from "./playback";
import { listenForClicks } from "./pointer";
import { practicePanel } from "./practice";
import { reviewPanel } from "./review";
import { scorecard } from "./scorecard";
import { errorDetail, status } from "./status";
import { followTheme } from "./theme";
import { dealBar, moveBar } from "./toolbars";

function render({ model, el }: RenderProps<Traits>): () => void {
  const lifetime = new AbortController();
  const deck = model.get("_deck");
  const connection = new Connection(model, {
    onChange: update,
    onSilence: (silent) => statusLine.setSilent(silent),
  });
  const ranks = keypad(connection, update);
  const { send } = ranks;
  const statusLine = status(deck, send, ranks.isAsking);
  const drawerSet = drawers(deck, connection, update);
  const mainParts = [
    dealBar(deck, connection, drawerSet.showHouseRules, lifetime.signal),
    statusLine,
    felt(deck, send),
    ranks,
    replayBar(connection, lifetime.signal),
    strategyBar(connection, lifetime.signal),
    moveBar(send, drawerSet.buttons),
  ];
  const sideParts = [
    drawerSet,
    errorDetail(),
    practicePanel(),
    reviewPanel(send),
    oddsMeter(),
    explorePanel(deck, send),
    scorecard(),
  ];
  const elements = (parts: Part[]) => parts.map((part) => part.element);
  const side = h(
    "div",
    "side",
    { role: "group", "aria-label": "Side panel", tabindex: 0 },
    ...elements(sideParts),
  );
  const root = h(
    "div",
    "table",
    { role: "group", "aria-label": "Golf Solitaire table", tabindex: 0 },
    h("div", "main", {}, ...elements(mainParts)),
    side,
  );
  const room = h("div", "room", {}, root);

  function update(): void {
    const board = foresee(connection.board, connection.unanswered);
    const focused = root.querySelector(":focus");
    root.toggleAttribute("data-four-colour", board.options.four_colour);
    for (const part of [...mainParts, ...sideParts]) part.update(board);
    side.hidden = sideParts.every((part) => part.element.hidden);
    room.toggleAttribute("data-side", !side.hidden);
    // When a focused control goes away, the next key must still come here, not to the notebook.
    if (focused && (!focused.isConnected || focused.closest("[hidden]")))
      root.focus({ preventScroll: true });
  }

  listenForClicks(root);
  listenForKeys(root, ranks, lifetime.signal);
  followTheme(root, lifetime.signal);
  connection.open();
  el.append(room);

  return () => {
    connection.close();
    lifetime.abort();
    room.remove();
  };
}

export default { render };
