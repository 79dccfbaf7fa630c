// Where the keyboard's focus goes, so that the player's keys keep working and menus need few Tabs.

const MENU = "[data-testid=stPopoverBody]";
const MENU_BUTTON = "[data-testid=stPopoverButton]";
const FOCUSABLE = "button:enabled, a[href], input:not([type=file]), textarea";
const PRESSED = "button, summary, [role=radio], input:is([type=radio], [type=checkbox])";
const KEEPS_FOCUS = `${MENU}, ${MENU_BUTTON}, dialog, .pl-handle, .pl-slider, .modebar, [aria-haspopup]`;

const focusPlayer = () => document.querySelector(".player")?.focus({ preventScroll: true });

export function manageFocus() {
  document.addEventListener("click", onClick, true);
}

function onClick({ target, detail }) {
  if (target.closest(MENU)) return;
  if (target.closest(MENU_BUTTON)) followMenu();
  // `detail` is 0 for a press by keyboard, which leaves the focus where it is.
  else if (detail) setTimeout(leaveButton);
}

function leaveButton() {
  const focused = document.activeElement;
  if (focused.matches(PRESSED) && !focused.closest(KEEPS_FOCUS)) focusPlayer();
}

let following = null;

// A menu's contents come from the server a moment after it opens. A choice that closes it leads back to the player.
function followMenu() {
  following?.disconnect();
  let [entered, chosen] = [null, false];
  following = new MutationObserver((_, observer) => {
    if (entered?.isConnected === false) {
      observer.disconnect();
      // Streamlit gives the focus back to the menu's button, a frame after the menu has closed.
      if (chosen) requestAnimationFrame(() => setTimeout(leaveMenuButton));
    }
    if (entered) return;
    const menu = [...document.querySelectorAll(MENU)].at(-1);
    const first = [...(menu?.querySelectorAll(FOCUSABLE) ?? [])].find((node) => node.offsetParent);
    if (!first) return;
    entered = menu;
    if (!document.activeElement.matches("input, textarea")) first.focus({ preventScroll: true });
    menu.addEventListener("click", () => {
      chosen = true;
    });
  });
  following.observe(document.body, { childList: true, subtree: true });
}

function leaveMenuButton() {
  if (document.activeElement.matches(`body, ${MENU_BUTTON}`) && !document.querySelector(MENU)) focusPlayer();
}
