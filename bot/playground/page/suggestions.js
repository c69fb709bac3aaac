// The list that opens above the command bar as one types into an option.
import { element } from "./markdown.js";

const list = document.getElementById("suggestions");
const STEPS = { ArrowDown: 1, ArrowUp: -1 };

export function closeSuggestions() {
  list.hidden = true;
  list.replaceChildren();
}

// As in Discord, a picked suggestion shows its name and sends its value, until the text is changed.
export function withSuggestions(input, suggest) {
  function pick({ name, value }) {
    input.value = name;
    input.picked = String(value);
    closeSuggestions();
  }

  async function open() {
    const typed = input.value;
    const choices = await suggest(typed);
    if (input !== document.activeElement || input.value !== typed) return;
    const items = choices.map((choice) => element("li", { role: "option", onclick: () => pick(choice) }, choice.name));
    list.replaceChildren(...(items.length ? items : [element("li", { className: "none" }, "No options match your search")]));
    list.hidden = false;
    list.scrollTop = 0;
  }

  input.onfocus = open;
  input.onblur = closeSuggestions;
  input.oninput = () => {
    input.picked = undefined;
    open();
  };
  input.onkeydown = (event) => {
    const items = [...list.querySelectorAll("[role=option]")];
    const place = items.findIndex((item) => item.ariaSelected === "true");
    if (event.key in STEPS && items.length) {
      const next = items.at((place < 0 ? Math.min(STEPS[event.key], 0) : place + STEPS[event.key]) % items.length);
      for (const item of items) item.ariaSelected = item === next;
      next.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter" && place >= 0) items[place].click();
    else if (event.key === "Escape") closeSuggestions();
    else return;
    event.preventDefault();
  };
  return input;
}

// Or the field would lose the focus, and the list close, before the click.
list.onmousedown = (event) => event.preventDefault();
