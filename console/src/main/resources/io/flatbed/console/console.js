"use strict";

// Pages keep themselves up to date, so one that cannot must say so.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { status } = detail.xhr;
  document.getElementById("away").hidden = status > 0 && status < 500;
  if (status === 403 || status === 404 || detail.xhr.getResponseHeader("Content-Type") && status === 503) {
    location.reload();
  }
});

// An update would take away the text that someone is selecting.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const selection = getSelection();
  if (!selection.isCollapsed && detail.target.contains(selection.anchorNode)) {
    detail.shouldSwap = false;
  }
});

// The file is the request's whole body, so that the server can stream it to its place.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches(".upload")) {
    return;
  }
  event.preventDefault();
  const [file] = form.querySelector("input").files;
  const [button, progress, notice] = ["button", "progress", ".notice"].map((part) => form.querySelector(part));
  const show = (trouble) => {
    notice.textContent = trouble;
    notice.hidden = !trouble;
    progress.hidden = Boolean(trouble);
    button.disabled = !trouble;
  };
  if (file.size > Number(form.dataset.limit)) {
    show(`The file is larger than ${form.dataset.limitWords}, so it was not sent.`);
    return;
  }
  show("");
  const request = new XMLHttpRequest();
  request.open("POST", `${form.action}&name=${encodeURIComponent(file.name)}`);
  request.setRequestHeader("X-Proof", form.dataset.proof);
  request.setRequestHeader("Content-Type", "application/octet-stream");
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => (progress.value = (100 * loaded) / total);
  request.onloadend = () => {
    if (request.response?.next) {
      location.assign(request.response.next);
    } else {
      show(`Nothing was loaded: ${request.response?.error ?? "the upload was cut off; try again"}.`);
    }
  };
  request.send(file);
});

document.addEventListener("click", ({ target }) => {
  const editor = document.getElementById("editor");
  if (target.id === "editor-cancel") {
    editor.close();
  } else if (target.matches("[data-cell]")) {
    const cell = target.parentElement;
    const row = cell.parentElement;
    const fields = editor.querySelector("form").elements;
    const header = row.closest("table").tHead.rows[0].cells[cell.cellIndex].textContent;
    document.getElementById("editor-title").textContent = `${header}, line ${row.cells[0].textContent}`;
    document.getElementById("editor-reason").textContent = cell.title;
    document.getElementById("editor-alike").hidden = !cell.matches(".faulty");
    fields.record.value = row.dataset.record;
    fields.cell.value = target.dataset.cell;
    fields.alike.checked = false;
    fields.value.value = target.textContent;
    fields.value.rows = Math.min(8, target.textContent.split("\n").length);
    editor.showModal();
    fields.value.select();
  }
});

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target.matches("#editor textarea") && key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    target.form.requestSubmit();
  } else if (target.matches("[data-cell]") && key in STEPS) {
    event.preventDefault();
    const [down, right] = STEPS[key];
    const cell = target.parentElement;
    const row = cell.closest("table").rows[cell.parentElement.rowIndex + down];
    row?.cells[cell.cellIndex + right]?.querySelector("button")?.focus();
  }
});

// After a change, the keyboard is where it was.
if (location.hash.startsWith("#cell-")) {
  document.getElementById(location.hash.slice(1))?.focus();
}
