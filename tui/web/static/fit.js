// Sizes a television's panes, which nobody can scroll.

const SMALLEST_REM = 0.5;
const LARGEST_REM = 1.5;

/** Gives a pane the largest text at which all of it shows, if the style sheet marks it with `--fits`. */
export function fit(pane) {
  pane.style.fontSize = "";
  if (!getComputedStyle(pane).getPropertyValue("--fits")) return;
  let size = SMALLEST_REM;
  for (let step = (LARGEST_REM - SMALLEST_REM) / 2; step > 0.03; step /= 2) {
    pane.style.fontSize = `${size + step}rem`;
    if (pane.scrollHeight <= pane.clientHeight) size += step;
  }
  pane.style.fontSize = `${size}rem`;
}
