// The original and the result, as they are shown.
/* global element, make */
/* exported decodePicture, asPng, Picture */
"use strict";

async function decodePicture(blob) {
  const image = make("img", { src: URL.createObjectURL(blob) });
  try {
    await image.decode();
    return image;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

// For the formats that the browser reads and the command does not.
async function asPng(blob) {
  const image = await decodePicture(blob);
  const canvas = make("canvas", { width: image.naturalWidth || 1024, height: image.naturalHeight || 1024 });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  return new Uint8Array(await png.arrayBuffer());
}

// A picture in a figure, with rectangles drawn over it.
class Picture {
  image = null;
  marks = [];
  crop = null;

  constructor(id) {
    this.canvas = element(id);
    this.caption = element(`${id}-size`);
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.canvas.parentElement);
  }

  show(image) {
    this.image = image;
    this.marks = [];
    this.caption.textContent = image ? `${image.naturalWidth}×${image.naturalHeight}` : "";
    this.draw();
  }

  // A dither is true only at a whole multiple of the screen's own pixels.
  draw() {
    const { canvas, image } = this;
    const [width, height] = image ? [image.naturalWidth, image.naturalHeight] : [256, 192];
    const room = Math.min(canvas.parentElement.clientWidth / width, (0.75 * innerHeight) / height);
    const fitting = room * devicePixelRatio;
    const scale = Math.floor(fitting) || fitting;
    canvas.width = Math.max(width * scale, 1);
    canvas.height = Math.max(height * scale, 1);
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    if (!image) {
      return;
    }
    const context = canvas.getContext("2d");
    context.imageSmoothingEnabled = scale < 1;
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    const outline = (area, colour) => {
      const sides = [area.x, area.y, area.width, area.height].map((side) => side * scale);
      [["#000", 4], [colour, 2]].forEach(([strokeStyle, lineWidth]) => {
        Object.assign(context, { strokeStyle, lineWidth }).strokeRect(...sides);
      });
    };
    this.marks.forEach((mark) => outline(mark, "#ff40a0"));
    if (this.crop) {
      outline(this.crop, "#ffd070");
    }
  }

  // Dragging with a mouse or a pen marks a crop, and a click clears it. A finger scrolls the page.
  onCrop(receive) {
    let start = null;
    const place = (event) => {
      const { left, top, width, height } = this.canvas.getBoundingClientRect();
      const along = (share, side) => Math.round(Math.min(Math.max(share, 0), 1) * side);
      return [
        along((event.clientX - left) / width, this.image.naturalWidth),
        along((event.clientY - top) / height, this.image.naturalHeight),
      ];
    };
    this.canvas.onpointerdown = (event) => {
      start = this.image && event.pointerType !== "touch" && event.button === 0 ? place(event) : null;
      if (start) {
        this.canvas.setPointerCapture(event.pointerId);
      }
    };
    this.canvas.onpointermove = this.canvas.onpointerup = (event) => {
      if (start) {
        const [x, y] = place(event).map((end, axis) => Math.min(end, start[axis]));
        const [width, height] = place(event).map((end, axis) => Math.abs(end - start[axis]));
        this.crop = width > 3 && height > 3 ? { x, y, width, height } : null;
        this.draw();
        if (event.type === "pointerup") {
          start = null;
          receive(this.crop);
        }
      }
    };
  }
}
