// Converts one picture, off the page's thread.
/* global loadInkblit */
"use strict";

importScripts("inkblit.js");

async function decode(file) {
  // Without colour management, art that is already legal keeps its exact colours.
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new Error("this browser cannot read it as a picture");
  });
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height);
}

async function convert({ file, forNes, dither, fit }) {
  const picture = await decode(file);
  const result = { files: [] };
  const ink = await loadInkblit({
    giveProgress: (done) => postMessage({ done }),
    giveFile: (ending, bytes) => result.files.push([ending, bytes]),
    givePreview: (pixels, width, height) => {
      result.preview = new ImageData(new Uint8ClampedArray(pixels.buffer), width, height);
    },
  });
  const pixels = ink._converter_open(picture.width, picture.height);
  if (pixels) {
    ink.HEAPU8.set(picture.data, pixels);
  }
  if (!pixels || !ink._converter_run(forNes, dither, fit)) {
    throw new Error(ink.UTF8ToString(ink._converter_error()));
  }
  return result;
}

onmessage = ({ data }) =>
  convert(data).then(postMessage, (error) => postMessage({ error: error.message }));
