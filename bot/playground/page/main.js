import { showForm, startComposer } from "./composer.js";
import { element, tickTimes } from "./markdown.js";
import { drawMessage } from "./messages.js";

const POLL_MS = 250;
const ids = ["messages", "scroller", "channel", "locale", "skip", "people", "problem"];
const [list, scroller, channelMenu, localeMenu, skipMenu, peopleBar, problem] = ids.map((id) => document.getElementById(id));
const setup = await (await fetch("api/setup")).json();
const drawn = new Map();
const dismissed = new Set();
const locales = Object.fromEntries(setup.people.map((name) => [name, Object.keys(setup.locales)[0]]));
let person = setup.people[0];
let channel = "";
let channels = {};
let refreshing = Promise.resolve();
let acting = 0;
let now = 0;

function complain(text) {
  problem.hidden = !text;
  problem.textContent = text ?? "";
}

async function whileBusy(work) {
  document.body.ariaBusy = ++acting > 0;
  try {
    return await work();
  } finally {
    document.body.ariaBusy = --acting > 0;
  }
}

function act(action) {
  return whileBusy(async () => {
    const body = JSON.stringify({ person, channel, locale: locales[person], ...action });
    const response = await fetch("api/act", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    const answer = await response.json();
    complain(answer.error);
    if (answer.form) showForm(answer.form, act);
    await refresh();
    return answer;
  });
}

// One at a time, so that an older state is never drawn over a newer one.
function refresh() {
  refreshing = refreshing.then(draw).catch(() => complain("The playground has stopped."));
  return refreshing;
}

async function draw() {
  const state = await (await fetch(`api/state?${new URLSearchParams({ person, channel })}`)).json();
  if (JSON.stringify(state.channels) !== JSON.stringify(channels)) {
    channels = state.channels;
    const options = Object.entries(channels).map(([value, name]) => element("option", { value }, `# ${name}`));
    channelMenu.replaceChildren(...options);
    channelMenu.value = state.channel;
  }
  const messages = state.messages.filter(({ id }) => !dismissed.has(id));
  const articles = await Promise.all(messages.map((message) => articleFor(message, { ...state.names, ...channels })));
  if (articles.length !== list.children.length || articles.some((article, place) => article !== list.children[place])) {
    const atFoot = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 60;
    const hasNew = messages.at(-1)?.id !== list.lastChild?.dataset.id;
    for (const old of [...list.children]) if (!articles.includes(old)) old.remove();
    articles.forEach((article, place) => article === list.children[place] || list.insertBefore(article, list.children[place]));
    if (atFoot || hasNew) scroller.scrollTop = scroller.scrollHeight;
  }
  now = state.now * 1000;
  tickTimes(locales[person], now);
  showClock();
}

function showClock() {
  const time = new Date(now).toLocaleString("en-GB", { weekday: "short", day: "numeric", hour: "2-digit", minute: "2-digit" });
  const text = skipMenu.disabled ? "⏩ Skipping…" : `⏩ ${time}`;
  // Writing it again would disturb the open menu.
  if (skipMenu.options[0].text !== text) skipMenu.options[0].text = text;
}

async function skip(seconds) {
  if (skipMenu.disabled) return;
  skipMenu.value = "";
  skipMenu.disabled = true;
  showClock();
  await act({ kind: "skip", seconds }).finally(() => (skipMenu.disabled = false));
  showClock();
}

async function articleFor(message, names) {
  const key = JSON.stringify(message);
  if (drawn.get(message.id)?.key !== key) {
    const press = (what) => act({ kind: "press", message: message.id, ...what });
    const article = await drawMessage(message, names, press, () => dismissed.add(message.id));
    article.dataset.id = message.id;
    drawn.set(message.id, { key, article });
  }
  return drawn.get(message.id).article;
}

function playAs(name) {
  person = name;
  localeMenu.value = locales[name];
  for (const button of peopleBar.children) button.ariaPressed = button.textContent === name;
  return whileBusy(refresh);
}

peopleBar.append(...setup.people.map((name) => element("button", { onclick: () => playAs(name) }, name)));
channelMenu.onchange = () => (channel = channelMenu.value);
skipMenu.onchange = () => skip(Number(skipMenu.value));
// A timestamp drops its fraction of a second, so one more reaches what is due then.
list.onclick = ({ target }) => target.matches("time[title]") && skip((Date.parse(target.dateTime) - now) / 1000 + 1);
localeMenu.append(...Object.entries(setup.locales).map(([value, name]) => element("option", { value }, name)));
localeMenu.onchange = () => (locales[person] = localeMenu.value);
await playAs(person);
startComposer(setup, act, () => channels);
(function poll() {
  refresh().then(() => setTimeout(poll, POLL_MS));
})();
