// A box for choosing or dropping files. They stay in the tab, so a lost connection loses none of them.

import { div, element, icon, setText } from "./dom.js";

const MEGABYTE = 2 ** 20;
const MAX_TOTAL_BYTES = 500 * MEGABYTE;

function refusal(files, { max_bytes, most }) {
  const megabytes = (bytes) => `${Math.ceil((10 * bytes) / MEGABYTE) / 10} MB`;
  const large = files.find((file) => file.size > max_bytes);
  const total = files.reduce((sum, file) => sum + file.size, 0);
  if (files.length > most) return `You chose ${files.length} files, and the limit is ${most}. Choose fewer.`;
  if (large)
    return `“${large.name}” has ${megabytes(large.size)}, and the limit is ${megabytes(max_bytes)}. Choose a smaller file.`;
  if (total > MAX_TOTAL_BYTES)
    return `These files have ${megabytes(total)} in all, and the limit is ${megabytes(MAX_TOTAL_BYTES)}.`;
  return "";
}

export function showFilePicker(host, data, tab) {
  if (host.firstChild) return;
  const problem = element("div", { class: "pl-refusal", role: "alert" });
  const take = async (files) => {
    setText(problem, refusal(files, data));
    if (problem.textContent || !files.length) return;
    await tab
      .offer(data.target, files, data.keep)
      .catch(() => setText(problem, "This cannot be read as a file. Choose another."));
  };
  const input = element("input", { type: "file", "aria-label": data.label });
  Object.assign(input, { multiple: data.most > 1, accept: data.extensions.map((end) => `.${end}`).join() });
  input.onchange = async () => {
    await take([...input.files]);
    input.value = ""; // so that the same file can be chosen again
  };
  const ondrop = (event) => {
    event.preventDefault();
    take([...event.dataTransfer.files]);
  };
  const hint = `Choose or drop ${data.most > 1 ? "files" : "a file"} · up to ${data.max_bytes / MEGABYTE} MB`;
  const box = element(
    "label",
    { class: "pl-drop", ondragover: (event) => event.preventDefault(), ondrop },
    input,
    icon("upload"),
    div("pl-drop-text", element("span", {}, data.label), element("small", {}, hint)),
  );
  host.append(box, problem);
}
