// The form, as the words of a command.
/* global element */
/* exported controls, chosenMachine, showControls, conversionWords, checkWords, commandLine, resetControls, asArgument */
"use strict";

const controls = element("settings").elements;

function isChosenFrom(group) {
  return element("target").selectedOptions[0].parentElement.id === group;
}

function chosenMachine() {
  return isChosenFrom("machines") ? element("target").value : null;
}

// Shows the controls that apply, by the words in their labels' data-for and data-unless.
function showControls(animated) {
  const machine = chosenMachine();
  const tape = machine === "zx" && controls.loader.checked;
  const facts = [
    isChosenFrom("palettes") ? "palette" : element("target").value,
    machine && machine !== "zx" && "console",
    controls.look.value,
    controls.dither.value,
    machine === "zx" && !tape && controls.ulaplus.checked && "ulaplus",
    tape && "tape",
    animated && "animated",
  ];
  const holds = (words) => words.split(" ").some((word) => facts.includes(word));
  for (const label of element("settings").querySelectorAll("label")) {
    label.hidden = !holds(label.dataset.for ?? facts[0]) || holds(label.dataset.unless ?? "-");
  }
}

function resetControls() {
  for (const control of element("controls").querySelectorAll("input, select")) {
    control.checked = false;
    control.value = control.defaultValue ?? control.options[0].value;
  }
}

// A file's name must not pass for an option.
const asArgument = (name) => name.replace(/^-/, "./-");

function wordsOf(control) {
  const option = `--${control.name}`;
  if (!control.name || control.closest("label").hidden) {
    return [];
  }
  switch (control.type) {
    case "checkbox":
      return control.checked ? [option] : [];
    case "color":
      return control.previousElementSibling.checked ? [option, control.value.slice(1)] : [];
    case "file":
      return control.files.length ? [option, asArgument(control.files[0].name)] : [];
    default: {
      const usual = control.value === control.defaultValue && !("always" in control.dataset);
      return usual || !control.value.trim() ? [] : [option, control.value.trim()];
    }
  }
}

// The options that say what to make, and name the files, whose names start with `stem`.
function outputWords(stem) {
  const machine = chosenMachine();
  if (machine === "zx") {
    const format = controls.loader.checked ? "tap" : { "8x2": "ifl", "8x1": "mlt" }[controls.cells.value];
    return ["-o", `${stem}.${format ?? "scr"}`];
  }
  if (machine === "nes") {
    return ["-o", `${stem}.nam`];
  }
  if (machine) {
    const parts = ["tiles", "map", "pal", ...(machine === "gbc" ? ["attrs"] : [])];
    const named = parts.flatMap((part) => [`--${part}`, `${stem}-${part}.${element("parts").value}`]);
    return ["--for", machine, "-o", `${stem}.png`, ...named];
  }
  const palette = isChosenFrom("palettes") ? ["--palette", element("target").value] : [];
  return [...palette, "-o", `${stem}.png`, "--save-palette", `${stem}-colours.gpl`];
}

function conversionWords(input) {
  const stem = `${input.replace(/(.)\.[^.]*$/, "$1").replace(/^-+/, "")}-${element("target").value}`;
  return ["convert", asArgument(input), ...[...controls].flatMap(wordsOf), ...outputWords(stem)];
}

// Of the options, `check` shares only those that change its verdict.
function checkWords(input) {
  const shared = [controls.cells, controls["max-tiles"], controls.frame].flatMap(wordsOf);
  return ["check", asArgument(input), "--for", chosenMachine(), ...shared, "--json"];
}

function commandLine(words) {
  const quoted = (word) => (/^[\w.,/+=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return ["inkblit", ...words].map(quoted).join(" ");
}
