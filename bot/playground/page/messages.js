// Draws Discord's components. The numbers are Discord's component types.
import { element, markdown } from "./markdown.js";

const local = (url) => `api/attachment?url=${encodeURIComponent(url)}`;

function component(part, context) {
  const children = () => part.components.map((child) => component(child, context));
  switch (part.type) {
    case 1:
      return element("div", { className: "row" }, ...children());
    case 2:
      return button(part, context);
    case 3:
      return menu(part, context);
    case 9:
      return element("div", { className: "section" }, ...children(), component(part.accessory, context));
    case 10:
      return element("div", {}, ...markdown(part.content, context.names));
    case 12:
      return element("img", { src: local(part.items[0].media.url), alt: part.items[0].description });
    case 13: {
      const name = part.file.url.split("/").at(-1);
      return element("a", { href: local(part.file.url), download: name }, `📄 ${name}`);
    }
    case 17: {
      const box = element("div", { className: "container" }, ...children());
      box.style.borderColor = `#${part.accent_color.toString(16).padStart(6, "0")}`;
      return box;
    }
    default:
      return `[component ${part.type}]`;
  }
}

function button(part, { press }) {
  const properties = { className: `style-${part.style}`, disabled: part.disabled, value: part.custom_id };
  const label = [part.emoji?.name, part.label].filter(Boolean).join(" ");
  return element("button", { ...properties, onclick: () => press({ id: part.custom_id }) }, label);
}

function menu(part, { press }) {
  const select = element("select", { name: part.custom_id }, element("option", { hidden: true }, part.placeholder ?? ""));
  for (const { label, value, description, default: selected } of part.options) {
    select.append(element("option", { value, selected, title: description ?? "" }, label));
  }
  select.onchange = () => press({ id: part.custom_id, value: select.value });
  return select;
}

export async function drawMessage(message, names, press, dismiss) {
  const article = element(
    "article",
    { className: `${message.private ? "private" : "public"} ${message.pinged ? "pinged" : ""}` },
    element("div", { className: "author" }, message.author),
    ...markdown(message.content, names),
    ...message.components.map((part) => component(part, { names, press })),
  );
  if (message.private) {
    const link = element("button", { onclick: dismiss }, "Dismiss");
    article.append(element("div", { className: "private-note" }, "Only you can see this · ", link));
  }
  // Pictures load before the message is swapped in, so that nothing blinks or jumps.
  await Promise.allSettled([...article.querySelectorAll("img")].map((picture) => picture.decode()));
  return article;
}
