// What the other scripts share.
/* exported element, make, downloadLink, loadingProblem */
"use strict";

const element = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function downloadLink(name, bytes) {
  return make("a", { href: URL.createObjectURL(new Blob([bytes])), download: name, textContent: name });
}

function loadingProblem(what) {
  return location.protocol === "file:"
    ? "Open this page from a web server, not as a file."
    : `${what} could not be loaded. Check the connection, and that the browser is up to date.`;
}
