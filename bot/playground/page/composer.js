// The slash command bar, built from the commands that the bot registered, and the bot's forms.
import { element } from "./markdown.js";
import { closeSuggestions, withSuggestions } from "./suggestions.js";

const CHAT = { name: "", options: [{ name: "text", required: true, description: "A chat message" }] };
const [BOOLEAN, USER, CHANNEL, ROLE] = [5, 6, 7, 8];
const plain = (names) => names.map((name) => ({ name, value: name }));

export function startComposer({ commands, people, roles }, act, channels) {
  const [form, menu, fields] = ["composer", "command", "fields"].map((id) => document.getElementById(id));
  const all = [...commands, CHAT];
  menu.append(
    element("option", { value: "", hidden: true }, "Command"),
    ...all.map(({ name }, place) => element("option", { value: place }, name ? `/${name}` : "Say something")),
  );

  function filled(except) {
    const inputs = [...fields.querySelectorAll("[name]")].filter((input) => input.value && input.name !== except);
    return Object.fromEntries(inputs.map((input) => [input.name, input.picked ?? input.value]));
  }

  function choicesFor(option) {
    if (option.type === BOOLEAN) return plain(["True", "False"]);
    if (option.type === USER) return plain(people);
    if (option.type === CHANNEL) return Object.entries(channels()).map(([value, name]) => ({ name, value }));
    return option.choices;
  }

  async function suggest(command, option, typed) {
    if (option.type === ROLE) {
      return plain(roles.map((name) => `@${name}`).filter((name) => name.toLowerCase().includes(typed.trim().toLowerCase())));
    }
    const answer = await act({ kind: "suggest", name: command.name, option: option.name, typed, options: filled(option.name) });
    return answer.choices ?? [];
  }

  function field(command, option) {
    const properties = { name: option.name, required: option.required, title: option.description, autocomplete: "off" };
    const items = choicesFor(option)?.map(({ name, value }) => element("option", { value }, name));
    const input = items?.length ? element("select", properties, element("option"), ...items) : element("input", properties);
    if (option.autocomplete || option.type === ROLE) withSuggestions(input, (typed) => suggest(command, option, typed));
    return element("label", {}, option.name, input);
  }

  menu.onchange = () => {
    const command = all[menu.value];
    fields.replaceChildren(...(command?.options ?? []).map((option) => field(command, option)));
  };
  document.addEventListener("click", ({ target }) => {
    if (!target.matches(".command")) return;
    menu.value = all.findIndex(({ name }) => `/${name}` === target.textContent);
    menu.onchange();
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    const command = all[menu.value];
    const options = filled();
    closeSuggestions();
    menu.value = "";
    fields.replaceChildren();
    if (command) act(command === CHAT ? { kind: "say", ...options } : { kind: "command", name: command.name, options });
  };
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
