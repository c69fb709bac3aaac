// The part of Discord's markdown that the bot uses. Text only ever becomes text nodes.

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const LINES = [
  ["### ", "h3", ""],
  ["## ", "h2", ""],
  ["-# ", "small", ""],
  ["> ", "blockquote", ""],
  ["- ", "div", "bullet"],
  ["", "div", ""],
];
const INLINE = /\\([^\w\s]|_)|`([^`]+)`|\*\*((?:\\.|[^\\])+?)\*\*|\*((?:\\.|[^\\*])+)\*|<(@&?|#)(\d+)>|<t:(\d+):(\w)>|\[([^\]\\]+)\]\((https:[^)\s]+)\)|<(\/[a-z -]+):\d+>/g;

export function markdown(text, names) {
  return text.split(/\n?```\n?/).flatMap((part, place) => (place % 2 ? element("pre", {}, part) : lines(part, names)));
}

function lines(text, names) {
  if (!text) return [];
  return text.split("\n").map((line) => {
    const [prefix, tag, className] = LINES.find(([start]) => line.startsWith(start));
    return element(tag, { className: line ? className : "blank" }, ...inline(line.slice(prefix.length), names));
  });
}

function inline(text, names) {
  const nodes = [];
  let done = 0;
  for (const found of text.matchAll(INLINE)) {
    const [whole, escaped, code, bold, italic, sigil, id, moment, style, words, address, command] = found;
    nodes.push(text.slice(done, found.index));
    done = found.index + whole.length;
    if (escaped) nodes.push(escaped);
    else if (code) nodes.push(element("code", {}, code));
    else if (bold || italic) nodes.push(element(bold ? "b" : "i", {}, ...inline(bold ?? italic, names)));
    else if (sigil) nodes.push(element("span", { className: "mention" }, sigil[0] + (names[id] ?? "unknown")));
    else if (command) nodes.push(element("span", { className: "mention command" }, command));
    else if (address) nodes.push(element("a", { title: address }, words));
    else nodes.push(element("time", { dateTime: new Date(moment * 1000).toISOString(), className: style }));
  }
  return [...nodes, text.slice(done)];
}

const STYLES = {
  t: { timeStyle: "short" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};

export function tickTimes(locale = "en-GB", now = Date.now()) {
  const relative = new Intl.RelativeTimeFormat(locale);
  for (const time of document.querySelectorAll("time")) {
    const seconds = (Date.parse(time.dateTime) - now) / 1000;
    if (seconds > 0) time.title = "Skip ahead to this time";
    else time.removeAttribute("title");
    if (time.className in STYLES) {
      time.textContent = new Date(time.dateTime).toLocaleString(locale, STYLES[time.className]);
      continue;
    }
    const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
    const [unit, length] = units.find(([, span]) => Math.abs(seconds) >= span) ?? units.at(-1);
    time.textContent = relative.format(Math.round(seconds / length), unit);
  }
}
