// Runs the examples on the page's canvas.
/* global loadGallery, element, make, downloadLink, loadingProblem */
"use strict";

function runGallery(ink) {
  const TICK = 1000 / 60;
  const MOST_TICKS_A_FRAME = 6;
  // The numbers are those of examples/shell/program.h.
  const ARROWS = { ArrowLeft: 1, ArrowRight: 2, ArrowUp: 3, ArrowDown: 4 };
  const CLICK = 5;
  const NAMED_KEYS = { Left: ["←", 1], Right: ["→", 2], Up: ["↑", 3], Down: ["↓", 4], Space: ["Space", 32] };
  const KEY_COUNT = 128;

  const stage = element("stage");
  const menu = element("programs");
  const write = (id, text) => (element(id).textContent = ink.UTF8ToString(text));
  const names = [];
  let lastTick = performance.now();
  let restUntil = 0;

  function draw(ticks) {
    const start = ink._gallery_frame(ticks);
    const pixels = new Uint8ClampedArray(ink.HEAPU8.buffer, start, stage.width * stage.height * 4);
    stage.getContext("2d").putImageData(new ImageData(pixels, stage.width), 0, 0);
    write("status", ink._gallery_status());
  }

  // A button that holds a key down for as long as it is touched.
  function keyButton(name) {
    const [textContent, key] = NAMED_KEYS[name] ?? [name, name.toLowerCase().charCodeAt(0)];
    const button = make("button", { textContent, tabIndex: -1, oncontextmenu: () => false });
    button.onpointerdown = button.onpointerup = button.onpointercancel = button.onpointerleave = (event) =>
      ink._gallery_key(key, event.type === "pointerdown");
    button.onmousedown = (event) => {
      event.preventDefault();
      stage.focus({ preventScroll: true });
    };
    return button;
  }

  // A program lists its keys as "Left, Right: run   Space: jump".
  function showKeys(text) {
    const groups = text.split(/ {3}/).map((entry) => {
      const [keys, action] = entry.replace("Arrows", "Left, Right, Up, Down").split(": ");
      const isKey = (name) => name in NAMED_KEYS || name.length === 1;
      const group = make("span");
      group.append(...keys.split(", ").map((name) => (isKey(name) ? keyButton(name) : `${name}: `)), action);
      return group;
    });
    element("keys").replaceChildren(...groups);
  }

  function start() {
    const index = Math.max(names.indexOf(location.hash.slice(1)), 0);
    ink._gallery_start(index);
    draw(0);
    write("title", ink._gallery_title(index));
    showKeys(ink.UTF8ToString(ink._gallery_keys(index)));
    element("notice").textContent = "";
    [...menu.children].forEach((button, at) => button.setAttribute("aria-pressed", at === index));
    lastTick = performance.now();
  }

  function animate(now) {
    const ticks = Math.floor((now - lastTick) / TICK);
    if (ticks > 0 && performance.now() >= restUntil) {
      lastTick += ticks * TICK;
      const { top, bottom } = stage.getBoundingClientRect();
      const converting = !element("progress").hidden;
      if (bottom > 0 && top < innerHeight && !converting) {
        const began = performance.now();
        draw(Math.min(ticks, MOST_TICKS_A_FRAME));
        // After a very slow frame, as with software WebGL, leave the page time to answer.
        const took = performance.now() - began;
        restUntil = took > 250 ? began + 2 * took : 0;
      }
    }
    requestAnimationFrame(animate);
  }

  function onKey(event) {
    const down = event.type === "keydown";
    // In a layout without Latin letters, a key counts as the letter that has its place.
    const typed = /^[ -~]$/.test(event.key) ? event.key : event.code.match(/^Key(.)$/)?.[1];
    const key = typed?.toLowerCase().charCodeAt(0) ?? ARROWS[event.key];
    if (key && !(down && (event.ctrlKey || event.metaKey || event.altKey))) {
      ink._gallery_key(key, down);
      event.preventDefault();
    }
  }

  function onPointer(event) {
    const scale = stage.width / stage.clientWidth;
    ink._gallery_point(event.offsetX * scale, event.offsetY * scale);
    ink._gallery_key(CLICK, event.buttons & 1);
  }

  for (let index = 0; ink._gallery_name(index); index++) {
    const button = menu.appendChild(make("button"));
    names.push((button.textContent = ink.UTF8ToString(ink._gallery_name(index))));
    button.onclick = () => {
      location.hash = names[index];
      stage.focus({ preventScroll: true });
    };
  }
  stage.onkeydown = stage.onkeyup = onKey;
  stage.onpointermove = stage.onpointerdown = stage.onpointerup = onPointer;
  stage.onpointercancel = stage.onpointerleave = () => ink._gallery_key(CLICK, false);
  element("webgl").addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks the browser to restore it
    element("notice").textContent = "The browser has taken WebGL away, so this is drawn on the CPU.";
  });
  element("webgl").addEventListener("webglcontextrestored", () => (element("notice").textContent = ""));
  stage.onblur = () => {
    for (let key = 0; key < KEY_COUNT; key++) {
      ink._gallery_key(key, false);
    }
  };
  addEventListener("hashchange", start);
  start();
  stage.focus({ preventScroll: true });
  requestAnimationFrame(animate);
}

Promise.resolve()
  .then(() => loadGallery({ download: (name, bytes) => downloadLink(name, bytes).click() }))
  .then(runGallery, () => (element("status").textContent = loadingProblem("The examples")));
