// Runs the inkblit command on files in memory. command.js puts inkblit-command.js before this.
/* global loadCommand */
"use strict";

// Standard error has the messages, and a progress line that returns to its start.
function readStandardError(messages) {
  let line = [];
  return (byte) => {
    const text = () => new TextDecoder().decode(Uint8Array.from(line));
    const character = String.fromCharCode(byte);
    if (character === "\n") {
      messages.push(text().replace(/^inkblit: (warning: )?/, ""));
    } else if (character === "%" && text().startsWith("converting:")) {
      postMessage({ done: Number(text().split(":")[1]) / 100 });
    }
    line = "\r\n".includes(character) ? [] : [...line, byte];
  };
}

// Each run has a fresh instance, as it would have a fresh process.
async function run({ compiled, words, files }) {
  const result = { output: "", messages: [], files: new Map() };
  const { FS, callMain } = await loadCommand({
    thisProgram: "inkblit",
    instantiateWasm: (imports, receive) => {
      receive(new WebAssembly.Instance(compiled, imports));
      return {};
    },
    print: (line) => (result.output += line + "\n"),
    stderr: readStandardError(result.messages),
  });
  FS.getStream(2).tty = {}; // the command shows its progress only to a terminal
  FS.mkdir("/files");
  FS.chdir("/files");
  files.forEach((bytes, name) => FS.writeFile(name, bytes));
  result.status = callMain(words);
  for (const name of FS.readdir(".")) {
    if (!files.has(name) && FS.isFile(FS.stat(name).mode)) {
      result.files.set(name, FS.readFile(name));
    }
  }
  return result;
}

onmessage = ({ data }) =>
  run(data).then(
    (result) => postMessage({ result }),
    () => postMessage({ stopped: true }),
  );
