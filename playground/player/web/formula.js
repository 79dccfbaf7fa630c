// Formulas are Unicode with _{…} and ^{…}. A letter that stands alone is a variable, set in italics.

import { element } from "./dom.js";

export const MATH_FONT = '"Source Serif", "STIX Two Text", Cambria, Georgia, serif';

const PIECES = /([_^])\{([^{}]*)\}|([^_^]+|[_^])/g;
const VARIABLES = /((?<![A-Za-z])[A-Za-z](?![A-Za-z])|[α-ω])/;

export function formulaRuns(formula) {
  return [...formula.matchAll(PIECES)].flatMap(([, mark, script, plain]) =>
    (script ?? plain)
      .split(VARIABLES)
      .map((text, i) => ({ text, italic: i % 2 === 1, level: { _: -1, "^": 1 }[mark] ?? 0 }))
      .filter((run) => run.text),
  );
}

export function formulaNodes(formula) {
  return formulaRuns(formula).map(({ text, italic, level }) => {
    const letters = italic ? element("i", {}, text) : text;
    return level ? element(level < 0 ? "sub" : "sup", {}, letters) : letters;
  });
}
