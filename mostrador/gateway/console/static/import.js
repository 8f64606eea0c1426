// Sends the chosen file, once for the preview and again to import it, and shows the progress.

const form = document.getElementById("import");
const report = document.getElementById("report");

function fail(why) {
  const banner = Object.assign(document.createElement("p"), { className: "banner bad", textContent: why });
  report.replaceChildren(banner);
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function send(body, bar) {
  if (body.get("file").size > form.dataset.maxBytes) return fail(form.dataset.tooLarge);
  const response = await fetch(location.href, { method: "POST", body, headers: { Accept: "application/x-ndjson" } });
  if (response.redirected) return location.reload();
  if (!response.ok) return fail((await response.json()).error);
  for await (const { done, html } of linesOf(response)) {
    if (html) return void (report.innerHTML = html);
    bar.value = done;
  }
  fail(form.dataset.cutOff);
}

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  const body = new FormData(form, event.submitter);
  const bar = form.querySelector("progress");
  bar.removeAttribute("value");
  report.replaceChildren();
  [form.ariaBusy, form.inert, bar.hidden] = ["true", true, false];
  await send(body, bar).catch(() => fail(form.dataset.cutOff));
  [form.ariaBusy, form.inert, bar.hidden] = [null, false, true];
});

// The button that imports stands in the preview, so it goes when what was previewed changes.
form?.addEventListener("input", () => report.replaceChildren());
