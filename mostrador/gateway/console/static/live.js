// Keeps a page current by patching it from a fresh copy, and sends its forms without a reload.
// What someone has typed or opened is theirs: no patch touches it.

const notice = document.getElementById("notice");
let newest = 0;
let sending = 0;
let fading;

function tell(text, isFault = false) {
  notice.textContent = text;
  notice.classList.toggle("bad", isFault);
  clearTimeout(fading);
  fading = setTimeout(() => notice.replaceChildren(), isFault ? 10000 : 5000);
}

function holdsTyping(node) {
  const fields = node.querySelectorAll?.("textarea, input:not([type=hidden])") ?? [];
  return [...fields].some((field) => field.value !== field.defaultValue);
}

function patchAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  if (old.hasAttribute("data-keep")) return;
  patchAttributes(old, fresh);
  const kindOf = (node) => [node.nodeName, node.getAttribute?.("id"), node.getAttribute?.("action")].join();
  const unused = Map.groupBy(old.childNodes, kindOf);
  const pairs = [...fresh.childNodes].map((node) => [unused.get(kindOf(node))?.shift(), node]);
  const gone = new Set([...unused.values()].flat());
  for (const node of gone) if (!holdsTyping(node)) node.remove();
  let place = old.firstChild;
  for (const [match, node] of pairs) {
    // Moving an element would take the focus from it, so the others move around it.
    if (match?.contains(document.activeElement)) place = match;
    while (gone.has(place) || (match && place?.nodeType === Node.TEXT_NODE && place !== match && match.nodeType !== Node.TEXT_NODE)) place = place.nextSibling;
    if (match && match === place) place = place.nextSibling;
    else old.insertBefore(match ?? node, place);
    if (match) patch(match, node);
  }
}

async function show(response) {
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const said = fresh.getElementById("notice").textContent;
  if (said) tell(said);
  document.title = fresh.title;
  patch(document.body, fresh.body);
}

async function refresh() {
  const turn = ++newest;
  const response = await fetch(location.href, { signal: AbortSignal.timeout(20000) });
  if (turn !== newest || !response.ok) return;
  if (!response.redirected) await show(response);
  else if (!holdsTyping(document.body)) location.reload();
}

async function keepLive() {
  const seconds = Number(document.body.dataset.live);
  // A hidden tab still counts what waits, in its title.
  setTimeout(async () => {
    if (document.body.dataset.live && !sending) await refresh().catch(() => tell(notice.dataset.offline, true));
    keepLive();
  }, 1000 * (document.hidden ? 20 : seconds || 2));
}

async function send(form, body) {
  const response = await fetch(form.getAttribute("action") ?? location.href, { method: "POST", body });
  if (!response.headers.get("content-type")?.startsWith("text/html")) {
    return tell((await response.json()).error, true);
  }
  if (response.redirected && new URL(response.url).pathname !== location.pathname) {
    return location.assign(response.url);
  }
  if (response.redirected) {
    form.reset();
    for (const key of form.querySelectorAll("[data-keep]")) key.removeAttribute("data-keep");
  }
  await show(response);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post" || form.hasAttribute("data-reload")) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  newest++;
  sending++;
  await send(form, new FormData(form, event.submitter)).catch(() => tell(notice.dataset.offline, true));
  sending--;
  form.ariaBusy = null;
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden && document.body.dataset.live && !sending) refresh().catch(() => {});
});

if (notice.textContent) tell(notice.textContent);
keepLive();
