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
  const fields = node.querySelectorAll?.("textarea, input:not([type=hidden], [type=search])") ?? [];
  return [...fields].some((field) => field.value !== field.defaultValue);
}

function kindOf(node) {
  return [node.nodeName, node.getAttribute?.("id"), node.getAttribute?.("action")].join();
}

function comesAfter(node, other) {
  return other?.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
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
  const unused = Map.groupBy(old.childNodes, kindOf);
  const pairs = [...fresh.childNodes].map((node) => [unused.get(kindOf(node))?.shift(), node]);
  for (const node of [...unused.values()].flat()) if (!holdsTyping(node)) node.remove();
  let place = old.firstChild;
  for (const [match, node] of pairs) {
    // An element that is moved loses its scroll and stops playing, so the rest move around it.
    if (match === place || (match instanceof Element && comesAfter(match, place))) {
      place = match.nextSibling;
    } else {
      old.insertBefore(match ?? node, place);
    }
    if (match) patch(match, node);
  }
}

async function pageIn(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function show(fresh) {
  const said = fresh.getElementById("notice").textContent;
  const focused = document.activeElement;
  if (said) tell(said);
  document.title = fresh.title;
  patch(document.body, fresh.body);
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
}

function askToSignIn() {
  if (holdsTyping(document.body)) tell(notice.dataset.signedOut, true);
  else location.reload();
}

function sayOffline() {
  tell(notice.dataset.offline, true);
}

async function refresh() {
  if (!document.body.dataset.live || sending) return;
  const turn = ++newest;
  const response = await fetch(location.href, { signal: AbortSignal.timeout(20000) });
  if (response.redirected) return askToSignIn();
  if (!response.ok) return sayOffline();
  const fresh = await pageIn(response);
  if (turn === newest) show(fresh);
}

function keepLive() {
  // A hidden tab still counts what waits, in its title.
  const seconds = document.hidden ? 20 : Number(document.body.dataset.live) || 2;
  setTimeout(() => refresh().catch(sayOffline).finally(keepLive), seconds * 1000);
}

async function send(form, body) {
  const response = await fetch(form.getAttribute("action") ?? location.href, { method: "POST", body });
  if (!response.headers.get("content-type")?.startsWith("text/html")) {
    return tell((await response.json()).error, true);
  }
  const fresh = await pageIn(response);
  if (fresh.body.classList.contains("outside")) return askToSignIn();
  if (response.redirected && new URL(response.url).pathname !== location.pathname) {
    sessionStorage.notice = fresh.getElementById("notice").textContent;
    return location.assign(response.url);
  }
  if (response.redirected) {
    form.reset();
    for (const key of form.querySelectorAll("[data-keep]")) key.removeAttribute("data-keep");
  }
  show(fresh);
}

function setBusy(form, isBusy) {
  sending += isBusy ? 1 : -1;
  form.ariaBusy = isBusy ? "true" : null;
  // An accepted form is emptied, and words typed meanwhile would go with it.
  for (const field of form.querySelectorAll("textarea")) field.readOnly = isBusy;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post" || form.hasAttribute("data-reload")) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  newest++;
  setBusy(form, true);
  await send(form, new FormData(form, event.submitter)).catch(sayOffline);
  setBusy(form, false);
});

document.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) target.closest(".composer")?.requestSubmit();
});

// A thread grows upwards, which would push the start of what was just opened out of sight.
document.querySelector(".thread")?.addEventListener(
  "toggle",
  ({ target }) => target.firstElementChild.scrollIntoView({ block: "nearest" }),
  true,
);

document.addEventListener("visibilitychange", () => document.hidden || refresh().catch(sayOffline));

tell(notice.textContent || (sessionStorage.notice ?? ""));
delete sessionStorage.notice;
keepLive();
