// Screens describe themselves with `h`, and `patch` makes the page match. A string only ever becomes
// a text node or an attribute's value, so no name can turn into markup. Elements are kept from one
// description to the next, and with them the focus, the scroll position and what is being typed.

/**
 * @typedef {Record<string, any>} Props
 * @typedef {{tag: string, props: Props, children: Part[]}} Tag
 * @typedef {Tag | Element | string} Part
 * @typedef {Part | number | boolean | null | undefined} Leaf False, null and undefined show nothing.
 * @typedef {Leaf | {[index: number]: Content, flat: unknown}} Content Leaves in arrays of any depth.
 */

const SVG_TAGS = ['svg', 'path'];
/** What the user can change, so that the element and not the last description knows its state. */
const LIVE = ['value', 'checked'];

/** @type {WeakMap<Node, Tag>} */
const described = new WeakMap();

/**
 * @param {string} selector A tag's name and its classes, such as `button.primary`.
 * @param {Props?} [props] Attributes, `on...` handlers, `style` by property, and a `key` that tells
 *   this element from another in the same place.
 * @param {...Content} content
 * @returns {Tag}
 */
export function h(selector, props, ...content) {
  const [tag, ...classes] = selector.split('.');
  const className = [...classes, props?.class].filter(Boolean).join(' ');
  return { tag: tag || 'div', props: { ...props, class: className || null }, children: parts(content) };
}

/**
 * @param {unknown} content
 * @returns {Part[]}
 */
function parts(content) {
  if (Array.isArray(content)) return content.flatMap(parts);
  // What is left out keeps its place, so that its later siblings keep their elements.
  if (typeof content === 'boolean' || content === null || content === undefined) return [''];
  return [typeof content === 'number' ? String(content) : /** @type {Part} */ (content)];
}

/**
 * @param {Element} parent
 * @param {Content} content
 */
export function patch(parent, content) {
  const wanted = parts(content);
  wanted.forEach((part, index) => {
    const old = parent.childNodes[index];
    const node = fit(old, part);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * @param {ChildNode | undefined} old
 * @param {Part} part
 * @returns {Node}
 */
function fit(old, part) {
  if (part instanceof Element) return part;
  if (typeof part === 'string') {
    if (!(old instanceof Text)) return new Text(part);
    if (old.data !== part) old.data = part;
    return old;
  }
  const before = old && described.get(old);
  const isKept = before?.tag === part.tag && before.props.key === part.props.key;
  const namespace = SVG_TAGS.includes(part.tag) ? 'http://www.w3.org/2000/svg' : 'http://www.w3.org/1999/xhtml';
  const element = /** @type {HTMLElement} */ (isKept ? old : document.createElementNS(namespace, part.tag));
  patch(element, part.children);
  const previous = isKept ? before.props : {};
  for (const name of Object.keys({ ...previous, ...part.props })) {
    if (LIVE.includes(name) || previous[name] !== part.props[name]) set(element, name, part.props[name]);
  }
  described.set(element, part);
  return element;
}

/**
 * @param {HTMLElement & Props} element
 * @param {string} name
 * @param {any} value
 */
function set(element, name, value) {
  if (name === 'key') return;
  if (name === 'style') {
    element.style.cssText = '';
    for (const [property, text] of Object.entries(value ?? {})) element.style.setProperty(property, text);
  } else if (name.startsWith('on') || LIVE.includes(name)) {
    if (String(element[name]) !== String(value) || name.startsWith('on')) element[name] = value ?? null;
  } else if (value === null || value === undefined || (value === false && !name.startsWith('aria-'))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith('aria-') ? '' : String(value));
  }
}
