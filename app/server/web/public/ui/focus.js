// Where the keyboard's focus goes when the page changes under it.

/** @type {Element?} What had the focus before the page was brought up to date. */
let held = null;
/** @type {Element?} What had the focus before a dialog took it. */
let interrupted = null;

/**
 * @param {Element?} element
 * @returns {boolean} Whether it could take the focus, which a hidden or a disabled one cannot.
 */
function tryFocus(element) {
  if (!(element instanceof HTMLElement) || element.matches(':disabled') || element.getClientRects().length === 0) return false;
  element.focus({ preventScroll: true });
  return document.activeElement === element;
}

/** To the map or the field, where no key gives an order by itself. */
export function focusStage() {
  tryFocus(document.querySelector('.stage > canvas'));
}

/** To the top of the panel, from where Tab goes on through it. */
export function focusPanel() {
  if (!tryFocus(document.querySelector('.panel > .body'))) focusStage();
}

/** Called before the page changes. */
export function noteFocus() {
  held = document.activeElement;
}

/**
 * Called after the page has changed. A dialog takes the focus itself, so that a key meant for the game
 * cannot press one of its buttons. The focus of a control that is gone or disabled stays near it.
 * @param {HTMLElement} root
 */
export function placeFocus(root) {
  const [dialog, focused] = [root.querySelector('.dialog'), document.activeElement];
  const isLost = focused === document.body || focused?.matches(':disabled') || focused?.closest('.panel')?.getClientRects().length === 0;
  if (dialog instanceof HTMLElement) {
    if (!isLost && !focused?.closest('[inert]')) return;
    interrupted ??= held;
    dialog.focus();
  } else if (interrupted) {
    if (interrupted !== document.body && !tryFocus(interrupted)) focusPanel();
    interrupted = null;
  } else if (isLost && held !== document.body) {
    focusPanel();
  }
}
