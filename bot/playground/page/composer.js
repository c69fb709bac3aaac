// The slash command bar, built from the commands that the bot registered, and the bot's forms.
import { element } from "./markdown.js";

const CHAT = { name: "", options: [{ name: "text", required: true, description: "A chat message" }] };
const [BOOLEAN, USER, CHANNEL] = [5, 6, 7];

export function startComposer({ commands, people }, act, channels) {
  const [form, menu, fields] = ["composer", "command", "fields"].map((id) => document.getElementById(id));
  const all = [...commands, CHAT];
  menu.append(
    element("option", { value: "", hidden: true }, "Command"),
    ...all.map(({ name }, place) => element("option", { value: place }, name ? `/${name}` : "Say something")),
  );

  async function choicesFor(command, option) {
    const plain = (names) => names.map((name) => ({ name, value: name }));
    if (option.autocomplete) return (await act({ kind: "suggest", name: command.name, option: option.name })).choices;
    if (option.type === BOOLEAN) return plain(["True", "False"]);
    if (option.type === USER) return plain(people);
    if (option.type === CHANNEL) return Object.entries(channels()).map(([value, name]) => ({ name, value }));
    return option.choices;
  }

  async function field(command, option) {
    const properties = { name: option.name, required: option.required, title: option.description };
    const choices = await choicesFor(command, option);
    const items = choices?.map(({ name, value }) => element("option", { value }, name));
    const input = items?.length ? element("select", properties, element("option"), ...items) : element("input", properties);
    return element("label", {}, option.name, input);
  }

  menu.onchange = async () => {
    const command = all[menu.value];
    fields.replaceChildren();
    const drawn = await Promise.all((command?.options ?? []).map((option) => field(command, option)));
    if (command === all[menu.value]) fields.replaceChildren(...drawn);
  };
  document.addEventListener("click", ({ target }) => {
    if (!target.matches(".command")) return;
    menu.value = all.findIndex(({ name }) => `/${name}` === target.textContent);
    menu.onchange();
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    const command = all[menu.value];
    const options = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
    menu.value = "";
    fields.replaceChildren();
    if (command) act(command === CHAT ? { kind: "say", ...options } : { kind: "command", name: command.name, options });
  };
  menu.value = 0;
  menu.onchange();
}

export function showForm({ title, components }, act) {
  const dialog = document.getElementById("dialog");
  const inputs = components.map(({ label, component }) =>
    element("label", {}, label, element("input", { name: component.custom_id, value: component.value ?? "" })),
  );
  const submit = element("button", { className: "style-1" }, "Submit");
  const form = element("form", { method: "dialog" }, element("h3", {}, title), ...inputs, submit);
  form.onsubmit = () => act({ kind: "form", values: Object.fromEntries(new FormData(form)) });
  dialog.replaceChildren(form);
  dialog.showModal();
}
