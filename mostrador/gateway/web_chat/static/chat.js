// The chat page. The server holds the conversation; the page holds only what it has yet to send.

const [who, scroll, list, choices, typing, notice, composer, text, template, close] =
  "who scroll lines choices typing notice composer text line close"
    .split(" ").map((id) => document.getElementById(id));

const RETRY_MS = 2000;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const randomHex = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

// A browser may deny storage to a frame. The chat then works, and forgets on a reload.
function recall(storage, key) {
  try { return JSON.parse(window[storage].getItem(`mostrador:${key}`)); } catch { return null; }
}
function remember(storage, key, value) {
  try { window[storage].setItem(`mostrador:${key}`, JSON.stringify(value)); } catch { /* As above. */ }
  return value;
}

const framed = window.parent !== window;
const tellHost = (event) => framed && window.parent.postMessage({ mostrador: event }, "*");

function credentials() {
  let token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!framed) {
    // A frame keeps no token: its host hands it over on every page, and none after a logout.
    token = remember("sessionStorage", "token", token ?? recall("sessionStorage", "token"));
    history.replaceState(null, "", location.pathname + location.search);
  }
  if (token) return `Bearer ${encodeURIComponent(token)}`;
  return `Visitor ${recall("localStorage", "visitor") ?? remember("localStorage", "visitor", randomHex())}`;
}

const authorization = credentials();
const drawn = new Map();
let chat = { version: "", lines: [], answering: false };
let outbox = [];
let flushing = false;
let locked = false;

// Talking to the server

async function call(path, body) {
  const response = await fetch(`/web/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: authorization, "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(body ? 15000 : 40000),
  });
  if (response.status === 401) lock(response.headers.get("WWW-Authenticate")?.includes("expired") ? "expired" : "invalid");
  return response;
}

async function listen() {
  // After a failure it asks for the whole chat, which comes at once and so shows that we are back.
  for (let seen = ""; !locked; ) {
    try {
      const response = await call(`lines?seen=${seen}`);
      if (!response.ok) throw new Error(response.statusText);
      if (response.status === 200) receive(await response.json());
      seen = chat.version;
      clearNotice("offline");
    } catch {
      seen = "";
      showNotice("offline");
      await pause(RETRY_MS);
    }
  }
}

function receive(news) {
  const isFirst = !chat.version;
  if (isFirst) outbox = [...(recall("sessionStorage", news.chat) ?? []), ...outbox];
  else if (news.lines.some((line) => line.key.startsWith("reply:") && !drawn.has(line.key))) tellHost("reply");
  chat = news;
  who.textContent = chat.phone_ending ? `${who.dataset.customer} ${chat.phone_ending}` : who.dataset.visitor;
  const stored = new Set(chat.lines.map((line) => line.key));
  keep(outbox.filter((message) => !stored.has(`own:${message.id}`)));
  if (isFirst) setTimeout(() => list.setAttribute("aria-live", "polite"), 500); // Not the history.
}

function keep(messages) {
  outbox = messages;
  if (chat.chat) remember("sessionStorage", chat.chat, outbox);
  draw();
  flush();
}

// One at a time and in order. A message keeps its id, so the server takes it once.
async function flush() {
  if (flushing) return;
  flushing = true;
  for (let message; !locked && (message = outbox.find((each) => !each.accepted)); ) {
    const status = await call("messages", message).then((response) => response.status, () => 0);
    if (status === 202) {
      message.accepted = true;
      clearNotice("offline", "too_many", "refused");
      keep(outbox);
    } else if (status === 400 || status === 413) {
      text.value = `${message.text}\n${text.value}`.trim();
      showNotice("refused");
      keep(outbox.filter((each) => each !== message));
    } else {
      showNotice(status === 429 ? "too_many" : "offline");
      await pause(status === 429 ? 15 * RETRY_MS : RETRY_MS);
    }
  }
  flushing = false;
}

function send(words, button) {
  keep([...outbox, { id: randomHex(), text: words, button }]);
  scroll.scrollTop = scroll.scrollHeight;
}

// Drawing. Text only ever goes into textContent.

function draw() {
  const atEnd = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 80;
  const unsent = outbox.map((message) => ({ key: `own:${message.id}`, text: message.text }));
  const lines = [...chat.lines, ...unsent];
  const keys = new Set(lines.map((line) => line.key));
  for (const [key, element] of drawn) if (!keys.has(key) && drawn.delete(key)) element.remove();
  lines.forEach((line, position) => {
    const element = drawn.get(line.key) ?? drawn.set(line.key, lineFor(line)).get(line.key);
    stamp(element, line.at);
    if (list.children[position] !== element) list.insertBefore(element, list.children[position] ?? null);
  });
  offer(locked ? [] : lines.at(-1)?.buttons ?? []);
  typing.hidden = locked || !chat.answering;
  if (atEnd) scroll.scrollTop = scroll.scrollHeight;
}

function lineFor(line) {
  const element = template.content.firstElementChild.cloneNode(true);
  const { you, assistant, team } = template.dataset;
  const isOwn = line.key.startsWith("own:");
  element.classList.add(isOwn ? "own" : line.author ? "staff" : "agent");
  element.querySelector(".author").textContent = isOwn ? you : line.author ? `${line.author}, ${team}` : assistant;
  element.querySelector(".bubble").textContent = line.text;
  return element;
}

function stamp(element, at) {
  const time = element.querySelector("time");
  if (time.dateTime) return;
  if (!at) return void (time.textContent = template.dataset.sending);
  const moment = new Date(at);
  const day = moment.toDateString() === new Date().toDateString() ? {} : { day: "numeric", month: "short" };
  time.dateTime = at;
  time.textContent = moment.toLocaleString(document.documentElement.lang, { ...day, hour: "numeric", minute: "2-digit" });
}

function offer(buttons) {
  const ids = buttons.map((button) => button.id).join();
  if (choices.dataset.ids === ids) return;
  choices.dataset.ids = ids;
  choices.replaceChildren(...buttons.map(({ id, title }) => {
    const choose = () => { send(title, id); scroll.focus(); };
    return Object.assign(document.createElement("button"), { textContent: title, onclick: choose });
  }));
}

function showNotice(name) {
  if (!locked && notice.textContent !== notice.dataset[name]) notice.textContent = notice.dataset[name];
}

function clearNotice(...names) {
  if (names.some((name) => notice.textContent === notice.dataset[name])) notice.textContent = "";
}

function lock(cause) {
  if (locked) return;
  showNotice(cause);
  locked = true;
  for (const control of composer.elements) control.disabled = true;
  draw();
  if (cause === "expired") tellHost("expired");
}

composer.addEventListener("submit", (event) => {
  event.preventDefault();
  if (text.value.trim()) send(text.value.trim());
  text.value = "";
  text.focus();
});
text.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  composer.requestSubmit();
});
close.hidden = !framed;
close.addEventListener("click", () => tellHost("close"));
addEventListener("keydown", (event) => event.key === "Escape" && tellHost("close"));
addEventListener("hashchange", () => location.reload());
// The panel was opened, or a phone's keyboard came up.
new ResizeObserver(() => { scroll.scrollTop = scroll.scrollHeight; }).observe(scroll);
listen();
