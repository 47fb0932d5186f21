// The inkblit command, off the page's thread.
/* global loadingProblem */
/* exported Command */
"use strict";

class Command {
  #loading = null;
  #idle = null;

  // Everything is fetched once, so that the converter goes on working without the network.
  load() {
    const get = async (name) => {
      const response = await fetch(name);
      return response.ok ? response.arrayBuffer() : Promise.reject();
    };
    this.#loading ??= Promise.all(["inkblit-command.wasm", "inkblit-command.js", "command-worker.js"].map(get))
      .then(async ([code, ...scripts]) => ({
        compiled: await WebAssembly.compile(code),
        script: URL.createObjectURL(new Blob(scripts, { type: "text/javascript" })),
      }))
      .catch(() => {
        this.#loading = null;
        throw new Error(loadingProblem("The converter"));
      });
    return this.#loading;
  }

  // `files` maps names to bytes. Gives the status, the output, the messages and the new files.
  async run(words, files, signal, onProgress = () => {}) {
    const { compiled, script } = await this.load();
    signal.throwIfAborted();
    const worker = this.#idle ?? new Worker(script);
    this.#idle = null;
    return new Promise((resolve, reject) => {
      const stop = () => {
        worker.terminate();
        reject(new Error("The converter stopped. The picture may be too large for this browser."));
      };
      signal.addEventListener("abort", stop);
      worker.onerror = stop;
      worker.onmessage = ({ data: { done, result, stopped } }) => {
        if (stopped) {
          stop();
        } else if (result) {
          signal.removeEventListener("abort", stop);
          this.#idle = worker;
          resolve(result);
        } else if (!signal.aborted) {
          onProgress(done);
        }
      };
      worker.postMessage({ compiled, words, files });
    });
  }
}
