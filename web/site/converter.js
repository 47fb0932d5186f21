// Takes a picture, has the command convert and check it, and offers the files.
/* global element, make, downloadLink, Command, Picture, decodePicture, asPng, controls, chosenMachine */
/* global showControls, resetControls, conversionWords, checkWords, commandLine, asArgument */
"use strict";

{
  const STILLS = /\.(png|jpe?g|bmp)$/i;
  const ANIMATIONS = /\.(gif|ase|aseprite)$/i;
  const ONLY_IN_BROWSERS = /\.(webp|avif|svg|heic|heif|jxl|ico|tiff?)$/i;
  // Of several files, the picture is one that refers to the others.
  const LEADERS = /\.(tmx|tmj|nam|nss)$/i;

  const command = new Command();
  const original = new Picture("original");
  const result = new Picture("result");
  // Bytes are read at once, since the browser refuses a file that has changed since it was chosen.
  let input = null;
  const optionFiles = new Map();
  let running = new AbortController();

  const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());
  const list = (id, lines) => element(id).replaceChildren(...lines.map((textContent) => make("li", { textContent })));

  async function succeed(words, files, signal, onProgress) {
    const run = await command.run(words, files, signal, onProgress);
    if (run.status !== 0) {
      throw new Error(run.messages.at(-1));
    }
    return run;
  }

  // The command's picture of any file.
  async function rendered(name, files, options, signal) {
    const run = await succeed(["render", asArgument(name), ...options, "-o", ".shown.png"], files, signal);
    return decodePicture(new Blob([run.files.get(".shown.png")]));
  }

  async function showOriginal(signal) {
    const frame = (ANIMATIONS.test(input.name) && controls.frame.value) || "0";
    if (input.shownFrame !== frame) {
      const render = () => rendered(input.name, input.files, ["--frame", frame], signal);
      const image = await (STILLS.test(input.name) ? decodePicture(new Blob([input.files.get(input.name)])).catch(render) : render());
      signal.throwIfAborted();
      input.shownFrame = frame;
      original.show(image);
    }
  }

  function offer(words, run) {
    const files = [...run.files, ...(input.translated ? input.files : [])];
    [...element("downloads").children].forEach((link) => URL.revokeObjectURL(link.href));
    element("downloads").replaceChildren(...files.sort().map(([name, bytes]) => downloadLink(name, bytes)));
    element("command").textContent = commandLine(words);
    list("warnings", run.messages);
    element("made").hidden = false;
  }

  async function showResult(signal) {
    const words = conversionWords(input.name);
    const files = new Map([...optionFiles.values(), ...input.files]);
    const run = await succeed(words, files, signal, (done) => (element("progress").value = done));
    const output = words[words.lastIndexOf("-o") + 1];
    const master = words.includes("--master") ? ["--master", words[words.indexOf("--master") + 1]] : [];
    const image = await (output.endsWith(".png")
      ? decodePicture(new Blob([run.files.get(output)]))
      : rendered(output, new Map([...optionFiles.values(), ...run.files]), master, signal));
    signal.throwIfAborted();
    result.show(image);
    offer(words, run);
  }

  // Offences are marked on art. A photograph has them everywhere, which would say nothing.
  async function showOffences(signal) {
    const { naturalWidth, naturalHeight } = original.image;
    const worthChecking = chosenMachine() && naturalWidth * naturalHeight < 2 ** 21;
    const run = worthChecking && (await command.run(checkWords(input.name), input.files, signal));
    const offences = run && run.status < 2 ? JSON.parse(run.output).offences : null;
    const marks = offences?.filter(({ kind }) => kind !== "tiles") ?? [];
    const marked = marks.reduce((sum, { width, height }) => sum + width * height, 0);
    const isArt = offences && marked < (naturalWidth * naturalHeight) / 2;
    const count = `${offences?.length} ${offences?.length === 1 ? "offence" : "offences"}`;
    element("verdict").textContent = !isArt ? "" : offences.length ? `The original has ${count}:` : "The original is legal.";
    list("offences", (isArt ? offences : []).slice(0, 5).map(({ x, y, message }) => `At ${x},${y}: ${message}`));
    original.marks = isArt ? marks : [];
    original.draw();
  }

  // Abandons the work in progress for some other. After a failure, the last result stays.
  async function work(task) {
    running.abort();
    const { signal } = (running = new AbortController());
    element("outcome").textContent = "Converting…";
    element("progress").hidden = false;
    element("progress").removeAttribute("value");
    const outcome = await task(signal).then(
      () => "Ready to download:",
      (error) => error.message,
    );
    if (!signal.aborted) {
      element("outcome").textContent = outcome;
      element("progress").hidden = true;
    }
  }

  async function convert(signal) {
    const { name, files } = await input.reading;
    signal.throwIfAborted();
    Object.assign(input, { name, files });
    showControls(ANIMATIONS.test(name));
    await showOriginal(signal);
    if (!controls.palette.closest("label").hidden && !controls.palette.files.length) {
      throw new Error("Choose a palette: a .gpl, .pal, .act, .hex or .txt, or an indexed picture.");
    }
    await showResult(signal);
    await showOffences(signal);
  }

  async function readFiles(chosen, leader) {
    try {
      if (ONLY_IN_BROWSERS.test(leader.name)) {
        const name = leader.name.replace(ONLY_IN_BROWSERS, ".png");
        return { name, files: new Map([[name, await asPng(leader)]]) };
      }
      const entries = await Promise.all(chosen.map(async (file) => [file.name, await bytesOf(file)]));
      return { name: leader.name, files: new Map(entries) };
    } catch {
      throw new Error(`${leader.name}: this browser cannot read it.`);
    }
  }

  function open(chosen) {
    if (chosen.length) {
      const leader = chosen.find(({ name }) => LEADERS.test(name)) ?? chosen[0];
      input = { reading: readFiles(chosen, leader), translated: ONLY_IN_BROWSERS.test(leader.name) };
      controls.crop.value = controls.frame.value = "";
      original.crop = null;
      element("made").hidden = true;
      element("work").hidden = false;
      document.querySelector("main").classList.add("working");
      [original, result].forEach((picture) => picture.show(null));
      scrollTo(0, 0);
      work(convert);
    }
  }

  async function changeSetting({ target }) {
    if (target.type === "color") {
      target.previousElementSibling.checked = true;
    } else if (target.type === "file" && target.files.length) {
      optionFiles.set(target.name, [target.files[0].name, await bytesOf(target.files[0])]);
    }
    const [x, y, width, height] = controls.crop.value.split(",").map(Number);
    original.crop = height ? { x, y, width, height } : null;
    showControls(ANIMATIONS.test(input?.name));
    if (input) {
      work(convert);
    }
  }

  element("picture").onchange = ({ target }) => {
    open([...target.files]);
    target.value = ""; // or choosing the same file again would not count as a change
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.target.matches?.("#settings [type=file]")) {
      event.preventDefault();
      open([...event.dataTransfer.files]);
    }
  });
  element("settings").onchange = changeSetting;
  element("settings").onsubmit = (event) => event.preventDefault();
  element("restore").onclick = (event) => {
    resetControls();
    changeSetting(event);
  };
  element("copy").hidden = !navigator.clipboard;
  element("copy").onclick = () => navigator.clipboard.writeText(element("command").textContent);
  original.onCrop((crop) => {
    controls.crop.value = crop ? Object.values(crop).join(",") : "";
    changeSetting({ target: controls.crop });
  });
  showControls(false);
  command.load().catch(() => {}); // a conversion tries again, and says why it cannot
}
