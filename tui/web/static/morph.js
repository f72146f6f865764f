// Changes a part of the page in place, so that focus, typing and a screen reader's position survive.

/** Makes an element's children match some HTML from the host. */
export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  matchChildren(element, template.content);
  for (const input of element.querySelectorAll("input")) input.checked = input.defaultChecked;
}

/** Keeps each child element that has a twin in the model, by its tag and its key. All else is taken from the model. */
function matchChildren(parent, model) {
  const spare = [...parent.childNodes];
  const children = [...model.childNodes].map((wanted) => {
    const at = spare.findIndex((node) => node.tagName && node.tagName === wanted.tagName && node.dataset.key === wanted.dataset.key);
    return at < 0 ? wanted : matched(spare.splice(at, 1)[0], wanted);
  });
  spare.forEach((node) => node.remove());
  children.forEach((node, at) => parent.childNodes[at] === node || parent.insertBefore(node, parent.childNodes[at] ?? null));
}

function matched(element, model) {
  if (element.isEqualNode(model)) return element;
  for (const name of element.getAttributeNames()) {
    if (!model.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) element.setAttribute(name, value);
  matchChildren(element, model);
  return element;
}
