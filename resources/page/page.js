// Plays and moves what the engine has computed and laid out. It schedules nothing, and lays nothing out.

/**
 * The data is written by engine/share/page_data.cpp.
 * @typedef {{role: string, text: string, link?: number}} Line
 * @typedef {{lines: number[], card?: number}} Explanation
 * @typedef {{text: string, tone: string}} Serving
 * @typedef {{share: number, clock: string, length: number, isStop: boolean, title: string, sentence: string,
 *            pools: Serving[]}} Moment
 * @typedef {{legibleScale: number, firstCard: number | null, resourceCount: number, moments: Moment[],
 *            explanations: Explanation[], lines: Line[]}} Data
 */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}`);
  return element;
}

/** @param {string} id */
const part = (id) => find(`#${id}`, HTMLElement);

/** @param {Element} element @param {string} attribute @returns {number[]} */
const numbersIn = (element, attribute) => (element.getAttribute(attribute) ?? "").split(" ").map(Number);

/** @type {Data} */
const data = JSON.parse(part("data").textContent ?? "");
const graph = find("#graph svg", SVGSVGElement);
const scrubber = find("#scrubber", HTMLInputElement);
const search = find("#search", HTMLInputElement);

// Playing

const lastMoment = data.moments.length - 1;
const groups = [...graph.querySelectorAll("[data-moments]")].map((element) => {
  const [from, to] = numbersIn(element, "data-moments");
  return { element, from, to, isShown: from === 0 };
});
let now = 0;
let timer = 0;

/** @param {number} index */
function showMoment(index) {
  now = index;
  for (const group of groups) {
    const isShown = group.from <= now && now < group.to;
    if (isShown !== group.isShown) group.element.setAttribute("display", isShown ? "inline" : "none");
    group.isShown = isShown;
  }
  const moment = data.moments[now];
  scrubber.value = String(now);
  scrubber.setAttribute("aria-valuetext", `${moment.title}, ${moment.clock}`);
  part("clock").textContent = moment.clock;
  part("step-title").textContent = moment.title;
  part("step-sentence").textContent = moment.sentence;
  part("step").title = moment.sentence;
  part("timeline").classList.toggle("playing", now > 0);
  part("timeline").style.setProperty("--now", `${100 * moment.share}%`);
  document.querySelectorAll(".pool output").forEach((output, pool) => {
    output.textContent = moment.pools[pool].text;
    output.className = moment.pools[pool].tone;
  });
}

function pause() {
  clearTimeout(timer);
  timer = 0;
  part("play").textContent = "Play";
}

function playOn() {
  showMoment(now + 1);
  if (now === lastMoment) pause();
  else timer = setTimeout(playOn, data.moments[now].length);
}

function playOrPause() {
  if (timer !== 0 || lastMoment === 0) return pause();
  if (now === lastMoment) now = 0;
  part("play").textContent = "Pause";
  playOn();
}

/** @param {number} index */
function jumpTo(index) {
  pause();
  showMoment(index);
}

/** @param {1 | -1} direction */
function step(direction) {
  let index = now + direction;
  while (data.moments[index]?.isStop === false) index += direction;
  if (data.moments[index]) jumpTo(index);
}

/** @param {PointerEvent} event */
function scrubOnTimeline(event) {
  const track = event.target instanceof Element ? event.target.closest(".track") : null;
  if (!track || event.buttons !== 1) return;
  const box = track.getBoundingClientRect();
  const distances = data.moments.map((moment) => Math.abs(moment.share - (event.clientX - box.left) / box.width));
  jumpTo(distances.indexOf(Math.min(...distances)));
}

// Moving the picture. The camera is the point of the picture that lies in the middle.

const whole = { width: graph.viewBox.baseVal.width, height: graph.viewBox.baseVal.height };
const camera = { x: 0, y: 0, scale: 1 };
const room = () => part("graph").getBoundingClientRect();
const fittingScale = () => Math.min(room().width / whole.width, room().height / whole.height, 1.25);

/** Keeps the picture in sight, and in the middle where it fits.
 * @param {number} middle @param {number} seen @param {number} all */
const keptInSight = (middle, seen, all) =>
  seen >= all ? all / 2 : Math.min(Math.max(middle, seen / 2), all - seen / 2);

function applyCamera() {
  const width = room().width / camera.scale;
  const height = room().height / camera.scale;
  camera.x = keptInSight(camera.x, width, whole.width);
  camera.y = keptInSight(camera.y, height, whole.height);
  graph.setAttribute("viewBox", `${camera.x - width / 2} ${camera.y - height / 2} ${width} ${height}`);
}

/** In pixels. @param {number} right @param {number} down */
function pan(right, down) {
  camera.x += right / camera.scale;
  camera.y += down / camera.scale;
  applyCamera();
}

/** @param {number} factor @param {{clientX: number, clientY: number}} [fixed] */
function zoom(factor, fixed) {
  const box = room();
  const right = fixed ? fixed.clientX - box.left - box.width / 2 : 0;
  const down = fixed ? fixed.clientY - box.top - box.height / 2 : 0;
  const before = camera.scale;
  camera.scale = Math.min(Math.max(before * factor, fittingScale()), 3);
  const growth = camera.scale / before - 1;
  pan(right * growth, down * growth);
}

/** Close enough to read it. @param {number | null | undefined} card */
function lookAt(card) {
  const spot = graph.querySelector(`[data-card="${card}"]`);
  if (spot instanceof SVGRectElement) {
    camera.x = spot.x.baseVal.value + spot.width.baseVal.value / 2;
    camera.y = spot.y.baseVal.value + spot.height.baseVal.value / 2;
  }
  // A picture that only just fails to fit is better seen whole.
  const nearlyFits = fittingScale() > 0.9 * data.legibleScale;
  camera.scale = Math.max(camera.scale, nearlyFits ? fittingScale() : data.legibleScale);
  applyCamera();
}

/** @type {Map<number, PointerEvent>} */
const fingers = new Map();
let draggedPixels = 0;

/** @param {PointerEvent} one @param {PointerEvent} other */
const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/** @param {PointerEvent} event */
function drag(event) {
  const before = fingers.get(event.pointerId);
  if (!before) return;
  const other = [...fingers.values()].find((finger) => finger !== before);
  if (other) zoom(distance(event, other) / Math.max(distance(before, other), 1), other);
  else pan(before.clientX - event.clientX, before.clientY - event.clientY);
  draggedPixels += distance(before, event);
  fingers.set(event.pointerId, event);
}

// Explaining

/** @param {Line} line */
function elementOf(line) {
  const element = document.createElement(line.link === undefined ? "p" : "button");
  element.className = line.role;
  if (line.link !== undefined) element.dataset.about = String(line.link);
  // An address then wraps at its dots, and not inside a name.
  for (const piece of line.text.split(/(?<=\.)/)) element.append(piece, document.createElement("wbr"));
  return element;
}

/** With no lines, the review shows again. @param {Line[]} lines */
function showLines(lines) {
  part("lines").replaceChildren(...lines.map(elementOf));
  part("explanation").hidden = lines.length === 0;
  part("explanation").scrollTop = 0;
}

/** @param {number | null} about */
function explain(about) {
  const explanation = about === null ? { lines: [] } : data.explanations[about];
  showLines(explanation.lines.map((line) => data.lines[line]));
  const card = explanation.card ?? -1;
  for (const spot of graph.querySelectorAll("#spots > *")) {
    const isItsCard = spot.getAttribute("data-card") === String(card);
    spot.classList.toggle("chosen", isItsCard || spot.getAttribute("data-about") === String(about));
    spot.classList.toggle("near", spot.hasAttribute("data-ends") && numbersIn(spot, "data-ends").includes(card));
  }
}

/** @param {MouseEvent} event */
function explainWhatIsClicked(event) {
  if (!(event.target instanceof Element)) return;
  const isInGraph = graph.contains(event.target);
  if (isInGraph && draggedPixels > 5) return;
  const source = event.target.closest("[data-about]");
  if (!source) return isInGraph ? explain(null) : undefined;
  const [about] = numbersIn(source, "data-about");
  explain(about);
  if (!isInGraph) lookAt(data.explanations[about].card);
}

function showMatches() {
  const most = 50;
  const words = search.value.toLowerCase().split(" ").filter(Boolean);
  if (words.length === 0) return explain(null);
  const matches = data.explanations
    .slice(0, data.resourceCount)
    .map((explanation, link) => ({ role: "name", text: data.lines[explanation.lines[0]].text, link }))
    .filter((line) => words.every((word) => line.text.toLowerCase().includes(word)));
  const count = matches.length > most ? `The first ${most} of ${matches.length} found` : `${matches.length} found`;
  showLines([{ role: "title", text: count }, ...matches.slice(0, most)]);
}

/** @param {string} selector */
function clickFirst(selector) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) element.click();
}

function showSafeWay() {
  explain(null);
  document.getElementById("safe-way")?.scrollIntoView();
}

// The keys are the window's.

/** @type {Record<string, () => void>} */
const keys = {
  " ": playOrPause,
  ArrowRight: () => step(1),
  ArrowLeft: () => step(-1),
  Home: () => jumpTo(0),
  End: () => jumpTo(lastMoment),
  "Shift+ArrowRight": () => pan(80, 0),
  "Shift+ArrowLeft": () => pan(-80, 0),
  "+": () => zoom(1.25),
  "=": () => zoom(1.25),
  "-": () => zoom(0.8),
  0: () => zoom(0),
  "/": () => search.select(),
  "Ctrl+k": () => search.select(),
  F8: () => clickFirst(".finding [data-about]"),
  F9: showSafeWay,
  Escape: () => explain(null),
};
/** Elsewhere these scroll the page. @type {Record<string, () => void>} */
const keysOfGraph = { ArrowUp: () => pan(0, -80), ArrowDown: () => pan(0, 80) };
/** @type {Record<string, () => void>} */
const keysOfSearch = {
  Enter: () => {
    clickFirst("#lines [data-about]");
    search.blur();
  },
  Escape: () => {
    search.value = "";
    search.blur();
    explain(null);
  },
};

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionOf(event) {
  if (event.altKey) return undefined;
  if (event.target === search) return keysOfSearch[event.key];
  if (event.ctrlKey || event.metaKey) return keys[`Ctrl+${event.key}`];
  if (event.shiftKey && event.key.startsWith("Arrow")) return keys[`Shift+${event.key}`];
  return keys[event.key] ?? (event.target === part("graph") ? keysOfGraph[event.key] : undefined);
}

document.addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});
// Or Space would also press the button that was last clicked.
document.addEventListener("keyup", (event) => event.key === " " && actionOf(event) && event.preventDefault());
document.addEventListener("click", explainWhatIsClicked);

part("play").addEventListener("click", playOrPause);
part("previous").addEventListener("click", () => step(-1));
part("next").addEventListener("click", () => step(1));
part("zoom-in").addEventListener("click", keys["+"]);
part("zoom-out").addEventListener("click", keys["-"]);
part("fit").addEventListener("click", keys[0]);
part("close").addEventListener("click", keys.Escape);
part("timeline").addEventListener("pointerdown", scrubOnTimeline);
part("timeline").addEventListener("pointermove", (event) => fingers.size === 0 && scrubOnTimeline(event));
scrubber.addEventListener("input", () => jumpTo(scrubber.valueAsNumber));
search.addEventListener("input", showMatches);

graph.addEventListener("pointerdown", (event) => {
  fingers.set(event.pointerId, event);
  draggedPixels = 0;
});
document.addEventListener("pointermove", drag);
document.addEventListener("pointerup", (event) => fingers.delete(event.pointerId));
document.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
graph.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 500), event);
}, { passive: false });

document.body.classList.add("scripted");
part("transport").hidden = lastMoment === 0;
scrubber.max = String(lastMoment);
showMoment(0);
camera.scale = fittingScale();
lookAt(data.firstCard);
new ResizeObserver(applyCamera).observe(part("graph"));
