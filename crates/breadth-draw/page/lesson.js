// Replays a trace. A vertex is its position in order of discovery, and steps count from 1.
// Step 0 is before the search, and the step after its last one shows how it ended.

const byId = (id) => document.getElementById(id);
const trace = JSON.parse(byId("trace").textContent);
const { names, distances, parents, discovered, dequeued, finished, captions } = trace;
const subjects = decode(trace.steps);
const end = subjects.length + 1;
const [stage, slider] = [byId("stage"), byId("slider")];
const figure = stage.querySelector("svg");
const shapes = names.map((_, vertex) => byId(`v${vertex}`));
const links = names.map((_, vertex) => byId(`e${vertex}`));
const rows = names.map(addRow);
const probe = document.createElementNS(figure.namespaceURI, "path");
/** The steps at which a level is whole in the queue, between the two ends. */
const levels = [0, ...dequeued.filter((_, at) => startsLevel(at)).map((step) => step - 1), end];

const PAUSE_MS = 900;
const LONGEST_QUEUE = 200;
/** Below this scale the names cannot be read, so the picture starts zoomed, and scrolls. */
const SMALLEST_SCALE = 0.5;

let step = 0;
let chosen = null;
let timer = null;
let zoomed = null;

/** Undoes `differences` in page.rs. */
function decode(text) {
  const numbers = new Uint16Array(text.length);
  let [count, number, bits, shift] = [0, 0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const letter = text.charCodeAt(at) - 63;
    bits |= (letter & 31) << shift;
    shift += 5;
    if (letter < 32) {
      number += bits & 1 ? -(bits >> 1) : bits >> 1;
      numbers[count++] = number;
      bits = shift = 0;
    }
  }
  return numbers.subarray(0, count);
}

function startsLevel(vertex) {
  return distances[vertex] !== distances[vertex - 1];
}

function addRow(name, vertex) {
  const row = byId("rows").insertRow();
  for (const text of [name, "", "", ""]) row.insertCell().textContent = text;
  row.title = name;
  for (const target of [row, shapes[vertex]]) {
    target.addEventListener("click", () => {
      chosen = chosen === vertex ? null : vertex;
      show();
    });
  }
  return row;
}

function say(key, values = {}) {
  return captions[key].replace(/\{(\w+)\}/g, (_, blank) => values[blank]);
}

/** How many of `steps` have happened. */
function passed(steps) {
  return steps.findLastIndex((at) => at <= step) + 1;
}

function colourOf(vertex) {
  if (step < discovered[vertex]) return "white";
  return step >= finished[vertex] ? "black" : "gray";
}

function eventOf(vertex) {
  if (vertex === undefined) return step === 0 ? "start" : "end";
  if (step === discovered[vertex]) return parents[vertex] === null ? "source" : "discover";
  if (step === dequeued[vertex]) return "dequeue";
  return step === finished[vertex] ? "finish" : "skip";
}

function pathTo(vertex) {
  const path = [];
  for (let at = vertex; at !== null && colourOf(at) !== "white"; at = parents[at]) path.push(at);
  return path.reverse();
}

/** Writing only what differs keeps a step fast among thousands of vertices. */
function setClass(element, classes) {
  if (element && element.getAttribute("class") !== classes) element.setAttribute("class", classes);
}

function showVertices(subject, current, path) {
  names.forEach((_, vertex) => {
    const [colour, row, shape] = [colourOf(vertex), rows[vertex], shapes[vertex]];
    if (row.dataset.colour !== colour) {
      const known = colour !== "white";
      row.dataset.colour = colour;
      row.cells[1].textContent = captions[colour];
      row.cells[2].textContent = known ? distances[vertex] : "∞";
      row.cells[3].textContent = (known && names[parents[vertex]]) || "–";
    }
    const roles = { subject: vertex === subject, current: vertex === current, chosen: path.has(vertex) };
    const classes = [colour, ...Object.keys(roles).filter((role) => roles[role])].join(" ");
    setClass(row, classes);
    for (const element of [shape, links[vertex]].filter(Boolean)) {
      element.kind ??= element.getAttribute("class");
      setClass(element, `${element.kind} ${classes}`);
    }
  });
}

function showQueue() {
  const [front, back] = [passed(dequeued), passed(discovered)];
  const chips = names.slice(front, Math.min(back, front + LONGEST_QUEUE)).map((name, at) => {
    const chip = Object.assign(document.createElement("li"), { className: "chip gray" });
    const distance = Object.assign(document.createElement("small"), { textContent: distances[front + at] });
    chip.append(name, distance);
    return chip;
  });
  byId("queue").replaceChildren(...chips, ...(back - front > LONGEST_QUEUE ? ["…"] : []));
}

/** Marks the edge that the search is looking along. */
function showProbe(from, to) {
  const middle = (vertex) => {
    const { x, y, width, height } = shapes[vertex].getBBox();
    return `${x + width / 2} ${y + height / 2}`;
  };
  const edge = byId(`e${from}-${to}`) ?? byId(`e${to}-${from}`);
  probe.setAttribute("d", edge?.getAttribute("d") ?? `M${middle(from)}L${middle(to)}`);
}

function showWords(event, subject, current, path) {
  const key = event === "dequeue" && subject > 0 && startsLevel(subject) ? "level" : event;
  const values = { v: names[subject], u: names[current], d: distances[subject] };
  byId("caption").textContent = event === "end" ? trace.ending.join(" ") : say(key, values);
  byId("counter").textContent = say("counter", { d: step, count: end });
  for (const line of byId("code").children) line.ariaCurrent = line.dataset.event === event;

  const route = { v: names[chosen], d: distances[chosen], path: path.map((at) => names[at]).join(" → ") };
  byId("path").textContent = say(chosen === null ? "hint" : path.length ? "path" : "white_yet", route);
}

/** Scrolls `box`, and never the page, until `element` is in it. */
function reveal(element, box) {
  const [inner, outer] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
  const MARGIN = 32;
  const beyond = (low, high) =>
    Math.min(0, inner[low] - outer[low] - MARGIN) || Math.max(0, inner[high] - outer[high] + MARGIN);
  box.scrollBy(box === stage ? beyond("left", "right") : 0, beyond("top", "bottom"));
}

function show() {
  const subject = subjects[step - 1];
  const event = eventOf(subject);
  const current = passed(dequeued) > passed(finished) ? passed(dequeued) - 1 : undefined;
  const path = pathTo(chosen ?? (event === "end" ? trace.goal : null));
  showVertices(subject, current, new Set(path));
  showQueue();
  showWords(event, subject, current, path);
  if (event === "skip" || event === "discover") showProbe(current, subject);
  else probe.removeAttribute("d");

  slider.value = step;
  for (const id of ["back", "level-back"]) byId(id).disabled = step === 0;
  for (const id of ["next", "level-next"]) byId(id).disabled = step === end;
  byId("play").textContent = captions[timer === null ? "play" : "pause"];
}

function goTo(wanted, playing = false) {
  step = Math.max(0, Math.min(end, wanted));
  clearTimeout(timer);
  timer = playing && step < end ? setTimeout(() => goTo(step + 1, true), PAUSE_MS) : null;
  show();
  const focus = subjects[step - 1] ?? (step === 0 ? 0 : trace.goal);
  if (focus !== null) {
    reveal(shapes[focus], stage);
    reveal(rows[focus], byId("ledger"));
  }
}

/** Fits the picture to the stage, or enlarges it. */
function fit() {
  const { width, height } = figure.viewBox.baseVal;
  const room = Number.parseFloat(getComputedStyle(stage).maxHeight) - 4;
  const whole = Math.min((stage.offsetWidth - 4) / width, room / height, 1.5);
  zoomed ??= whole < SMALLEST_SCALE;
  byId("zoom").ariaPressed = zoomed;
  figure.style.width = `${width * (zoomed ? Math.max(0.9, 1.5 * whole) : whole)}px`;
}

const actions = {
  back: () => goTo(step - 1),
  next: () => goTo(step + 1),
  "level-back": () => goTo(levels.findLast((at) => at < step) ?? 0),
  "level-next": () => goTo(levels.find((at) => at > step) ?? end),
  play: () => (timer === null ? goTo((step % end) + 1, true) : goTo(step)),
  zoom: () => {
    zoomed = !zoomed;
    fit();
    goTo(step, timer !== null);
  },
};

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
addEventListener("resize", fit);
addEventListener("keydown", (key) => {
  const action = {
    ArrowLeft: key.shiftKey ? actions["level-back"] : actions.back,
    ArrowRight: key.shiftKey ? actions["level-next"] : actions.next,
    Home: () => goTo(0),
    End: () => goTo(end),
    " ": actions.play,
  }[key.key];
  if (action && !key.altKey && !key.ctrlKey && !key.metaKey) {
    key.preventDefault();
    action();
  }
});

probe.setAttribute("class", "probe");
shapes[0].before(probe);
slider.max = end;
fit();
goTo(0);
