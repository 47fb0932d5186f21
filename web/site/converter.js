// Takes a dropped picture, has a worker convert it, and offers the files.
/* global downloadLink */
"use strict";

{
  const element = (id) => document.getElementById(id);
  let file = null;
  let worker = null;

  const finish = (outcome, links = []) => {
    element("progress").hidden = true;
    element("outcome").textContent = outcome;
    [...element("downloads").children].forEach((link) => URL.revokeObjectURL(link.href));
    element("downloads").replaceChildren(...links);
  };

  const receive = ({ data: { done, error, preview, files } }) => {
    if (error) {
      finish(`${file.name}: ${error}`);
    } else if (preview) {
      const canvas = Object.assign(element("preview"), { width: preview.width, height: preview.height });
      canvas.getContext("2d").putImageData(preview, 0, 0);
      const stem = file.name.replace(/(.)\.[^.]*$/, "$1");
      finish("Ready to download:", files.map(([ending, bytes]) => downloadLink(stem + ending, bytes)));
    } else {
      element("progress").value = done;
    }
  };

  // A new picture or setting abandons the conversion in progress.
  const convert = (chosen = file) => {
    if (!chosen) {
      return;
    }
    file = chosen;
    finish(`Converting ${file.name}…`);
    Object.assign(element("progress"), { hidden: false, value: 0 });
    element("preview").getContext("2d").clearRect(0, 0, 256, 240);
    worker?.terminate();
    worker = new Worker("converter-worker.js");
    worker.onmessage = receive;
    worker.onerror = (event) => finish(`The converter stopped: ${event.message}`);
    worker.postMessage({
      file,
      forNes: element("machine").value === "nes",
      dither: Number(element("dither").value),
      fit: Number(element("fit").value),
    });
  };

  element("settings").onchange = (event) => convert(event.target.files?.[0]);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    element("converter").scrollIntoView();
    convert(event.dataTransfer.files[0]);
  });
}
