// Runs the examples on the page's canvas.
/* global loadInkblit */
"use strict";

function downloadLink(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = link.textContent = name;
  return link;
}

function runGallery(ink) {
  const TICK = 1000 / 60;
  const MOST_TICKS_A_FRAME = 6;
  // The numbers are those of examples/shell/program.h.
  const ARROWS = { ArrowLeft: 1, ArrowRight: 2, ArrowUp: 3, ArrowDown: 4 };
  const CLICK = 5;
  const KEY_COUNT = 128;

  const stage = document.getElementById("stage");
  const menu = document.getElementById("programs");
  const write = (id, text) => (document.getElementById(id).textContent = ink.UTF8ToString(text));
  const names = [];
  let lastTick = performance.now();
  let restUntil = 0;

  function draw(ticks) {
    const start = ink._gallery_frame(ticks);
    const pixels = new Uint8ClampedArray(ink.HEAPU8.buffer, start, stage.width * stage.height * 4);
    stage.getContext("2d").putImageData(new ImageData(pixels, stage.width), 0, 0);
    write("status", ink._gallery_status());
  }

  function start() {
    const index = Math.max(names.indexOf(location.hash.slice(1)), 0);
    ink._gallery_start(index);
    draw(0);
    write("title", ink._gallery_title(index));
    write("keys", ink._gallery_keys(index));
    [...menu.children].forEach((button, at) => button.setAttribute("aria-pressed", at === index));
    lastTick = performance.now();
  }

  function animate(now) {
    const ticks = Math.floor((now - lastTick) / TICK);
    if (ticks > 0 && performance.now() >= restUntil) {
      lastTick += ticks * TICK;
      const { top, bottom } = stage.getBoundingClientRect();
      const converting = !document.getElementById("progress").hidden;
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
    const key = event.key.length === 1 ? event.key.toLowerCase().charCodeAt(0) : ARROWS[event.key];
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
    const button = menu.appendChild(document.createElement("button"));
    names.push((button.textContent = ink.UTF8ToString(ink._gallery_name(index))));
    button.onclick = () => {
      location.hash = names[index];
      stage.focus();
    };
  }
  stage.onkeydown = stage.onkeyup = onKey;
  stage.onpointermove = stage.onpointerdown = stage.onpointerup = onPointer;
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

loadInkblit({ download: (name, bytes) => downloadLink(name, bytes).click() })
  .then(runGallery)
  .catch((error) => {
    document.getElementById("status").textContent =
      location.protocol === "file:" ? "Open this page from a web server, not as a file." : error;
  });
