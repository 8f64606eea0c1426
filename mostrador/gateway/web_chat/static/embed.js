// The launcher that a shop's page loads: <script src=".../web/embed.js" data-token="..." async>
(() => {
  const script = document.currentScript;
  const { origin } = new URL(script.src);
  const language = script.dataset.lang || document.documentElement.lang || navigator.language;
  const label = language.startsWith("es") ? "Chat de ayuda" : "Support chat";
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // A shadow root keeps the shop's styles and ours apart.
  const host = make("div", { id: "mostrador", hidden: true });
  const styles = make("link", { rel: "stylesheet", href: `${origin}/web/static/embed.css` });
  const launcher = make("button", { ariaLabel: label, ariaExpanded: "false" });
  launcher.append(make("img", { src: `${origin}/web/static/bubble.svg`, alt: "" }));
  const root = host.attachShadow({ mode: "open" });
  root.append(styles, launcher);

  let token = script.dataset.token;
  let frame = null;
  const isOpen = () => launcher.ariaExpanded === "true";

  function load() {
    frame?.remove();
    // In the fragment, the token reaches no log and no Referer.
    const src = `${origin}/web?lang=${encodeURIComponent(language)}#token=${encodeURIComponent(token ?? "")}`;
    frame = root.appendChild(make("iframe", { src, title: label, hidden: !isOpen() }));
  }

  function show(open) {
    launcher.ariaExpanded = String(open);
    launcher.classList.remove("unread");
    if (open && !frame) load();
    if (frame) frame.hidden = !open;
    (open ? frame : launcher).focus();
  }

  launcher.addEventListener("click", () => show(!isOpen()));
  addEventListener("message", ({ source, origin: sender, data }) => {
    if (sender !== origin || source !== frame?.contentWindow) return;
    if (data.mostrador === "close") show(false);
    if (data.mostrador === "reply") launcher.classList.toggle("unread", !isOpen());
    if (data.mostrador === "expired") dispatchEvent(new Event("mostrador:expired"));
  });

  window.Mostrador = {
    open: () => show(true),
    close: () => show(false),
    identify(newToken) {
      token = newToken;
      if (frame) load();
    },
  };

  styles.addEventListener("load", () => { host.hidden = false; });
  const mount = () => document.body.append(host);
  if (document.body) mount();
  else addEventListener("DOMContentLoaded", mount);
})();
