// Sends the player's taps to the host, and shows the HTML that comes back. It knows no rule of the game.

import { fit } from "./fit.js";
import { Link } from "./link.js";
import { morph } from "./morph.js";

const DOUBLE_TAP_MS = 400;
const body = document.body;
const dialog = document.querySelector("dialog");
const byId = (id) => document.getElementById(id);
const title = document.title;

/** What the page has open. The host is sent all of it each time, so a new socket carries on where the last stopped. */
const wish = { number: 0, form: "", choices: {}, whole_log: false };
/** How things stand on the page, in the host's terms; null while the page is stale. */
let stamp = null;
/** The action that has been sent and not yet answered. It is never sent again. */
let pending = null;
let answered = 0;
let formHtml = "";
let calls = byId("now").firstElementChild.dataset.calls;
let readyAt = 0;
/** A page that has loaded, and has never had a socket, is most likely behind a tunnel that is set up wrongly. */
let whyDropped = "Not connected. If there is a tunnel, it has to pass on WebSockets and the Host header.";
let lastDie = null;

function nextWish(changes) {
  return Object.assign(wish, changes, { number: wish.number + 1 });
}

function ask(changes) {
  say("");
  if (stamp) dialog.setAttribute("aria-busy", true);
  link.send(nextWish(changes));
}

function take(form, choices) {
  if (!stamp) return say("Nothing was done: the page is not connected.");
  if (pending || performance.now() < readyAt) return;
  say("");
  pending = { number: nextWish().number, stamp };
  body.classList.add("sending");
  link.send({ ...wish, taking: { form, choices, stamp } });
}

function say(words) {
  byId("refusal").textContent = dialog.open ? words : "";
  byId("notice").textContent = dialog.open ? "" : words;
}

function closeForm() {
  dialog.close();
  keepFocus();
  ask({ form: "", choices: {} });
}

/** Moves the focus to the heading if what had it has gone, so that a screen reader is not left nowhere. */
function keepFocus() {
  const focused = document.activeElement;
  if (focused !== body && dialog.contains(focused) === dialog.open) return;
  document.querySelector(dialog.open ? "#form-title" : "h1").focus({ preventScroll: true });
}

function settle(isDone, refusal) {
  pending = null;
  body.classList.remove("sending");
  if (isDone) {
    readyAt = performance.now() + DOUBLE_TAP_MS;
    Object.assign(wish, { form: "", choices: {} });
  }
  say(refusal);
}

function received(update) {
  const was = stamp;
  const hadFocus = dialog.open || document.activeElement !== body;
  ({ stamp, answers: answered } = update);
  const { form = formHtml, ...parts } = update.parts;
  const heard = new Set(byId("log").querySelectorAll("li"));
  for (const [id, html] of Object.entries(parts)) morph(byId(id), html);
  formHtml = form;
  if (!was) showStale("");
  if (!was && !pending) say("");
  if (pending && !was) {
    const isDone = stamp.fight === pending.stamp.fight && stamp.acted > pending.stamp.acted;
    settle(isDone, isDone ? "" : "The link dropped as you acted. Look at the log, and act again if it is not there.");
    if (isDone) closeForm();
  } else if (pending && answered >= pending.number) {
    settle(!update.refusal, update.refusal ?? "");
  }
  if (was && was.fight !== stamp.fight && wish.form) closeForm();
  if (answered === wish.number) showForm();
  if (hadFocus) keepFocus();
  if (parts.log) speakNewEntries(heard);
  showCall();
  if (Object.keys(parts).length) fitPanes();
}

function fitPanes() {
  [byId("party"), byId("foes")].forEach(fit);
}

function showForm() {
  dialog.removeAttribute("aria-busy");
  const before = byId("form").firstElementChild;
  if (!wish.form) dialog.close();
  morph(byId("form"), wish.form ? formHtml : "");
  if (!wish.form || (dialog.open && before === byId("form").firstElementChild)) return;
  byId("call").textContent = "";
  if (!dialog.open) dialog.showModal();
  byId("form-title").focus();
  dialog.querySelector(":checked")?.scrollIntoView({ block: "nearest" });
  readyAt = Math.max(readyAt, performance.now() + DOUBLE_TAP_MS / 2);
}

/** Reads out what the log has gained at its top, whichever page is showing. All behind an open form is silent. */
function speakNewEntries(heard) {
  const entries = [...byId("log").querySelectorAll("li")];
  const fresh = entries.slice(0, Math.max(1, entries.findIndex((entry) => heard.has(entry))));
  const rows = fresh.reverse().flatMap((entry) => (heard.has(entry) ? [] : [...entry.children]));
  const words = rows.map((row) => row.textContent.replace("→", "").replace(/\.?$/, ".")).join(" ");
  if (words) (dialog.open ? dialog.querySelector(".spoken") : byId("spoken")).replaceChildren(words);
}

/** Buzzes the phone when the table begins to wait for this player, or for something else of theirs. */
function showCall() {
  const before = calls;
  calls = byId("now").firstElementChild.dataset.calls;
  const headline = document.querySelector("h1").textContent;
  document.title = calls ? `▶ ${headline} · ${title}` : title;
  if (calls !== before) byId("call").textContent = calls && dialog.open ? headline : "";
  if (calls && calls !== before) {
    readyAt = Math.max(readyAt, performance.now() + DOUBLE_TAP_MS);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 80, 120]);
  }
}

function showStale(words) {
  for (const notice of document.querySelectorAll(".staleness")) {
    if (notice.textContent !== words) notice.textContent = words;
  }
  body.classList.toggle("stale", Boolean(words));
  body.classList.toggle("live", !words);
}

function dropped(reason) {
  whyDropped = reason || (stamp ? "" : whyDropped);
  stamp = null;
  showStale(`${whyDropped || "Not connected."} What you see may be old. Trying again…`);
}

function ended(reason) {
  const words = document.createElement("div");
  const others = [...document.querySelectorAll("nav a")];
  for (const other of others) Object.assign(other, { className: "button", textContent: other.getAttribute("aria-label") });
  words.className = "farewell";
  words.setAttribute("role", "alert");
  words.append(`${reason} Ask for a new link.`, ...others);
  body.replaceChildren(words);
  document.title = "Barrow";
  removeEventListener("resize", fitPanes);
}

/** What a list has chosen, as one value. A list with no option chosen gives "". */
function chosenIn(list) {
  return [...list.querySelectorAll(":checked")].map((input) => input.value).join(",");
}

function choose(list, value) {
  const choices = { ...wish.choices, [list.name]: value };
  for (const key of list.dataset.resets.split(" ")) delete choices[key];
  ask({ choices });
}

function showTab(button) {
  document.querySelector("nav [aria-current]").removeAttribute("aria-current");
  button.setAttribute("aria-current", "page");
  body.dataset.tab = button.dataset.tab;
  for (const scrolled of [window, document.querySelector("main")]) scrolled.scrollTo(0, 0);
  if (wish.whole_log) ask({ whole_log: false });
}

/** Asks for the rest of the log. Its button will go, so the focus moves to where the reader has got to. */
function showEarlier() {
  byId("log").querySelector("li:last-child").focus({ preventScroll: true });
  ask({ whole_log: true });
}

/** Puts "=" before the die that is being typed, or takes it away, since a phone's number pad has none. */
function toggleTotal() {
  const dice = [...dialog.querySelectorAll(".die input")];
  const die = dice.find((input) => input === lastDie) ?? dice[0];
  die.value = die.value.startsWith("=") ? die.value.slice(1) : `=${die.value}`;
  die.focus();
}

addEventListener("resize", fitPanes);

dialog.addEventListener("focusin", ({ target }) => target.matches(".die input") && (lastDie = target));

body.addEventListener("click", ({ target }) => {
  if (target === dialog) return closeForm();
  const button = target.closest("button");
  const data = button?.dataset ?? {};
  if (data.tab) showTab(button);
  else if (data.take) take(data.take, {});
  else if (data.form && !stamp) say("Nothing was done: the page is not connected.");
  else if (data.form) ask({ form: data.form, choices: data.target ? { target: data.target } : {} });
  else if ("close" in data) closeForm();
  else if ("choose" in data) choose(button.closest("fieldset"), data.choose);
  else if ("earlier" in data) showEarlier();
  else if ("total" in data) toggleTotal();
});

dialog.addEventListener("cancel", closeForm);

dialog.addEventListener("change", ({ target }) => {
  const list = target.closest("fieldset");
  if (list) choose(list, chosenIn(list));
});

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  // What is sent is what the player sees, so a form that is still catching up with a tap is not sent.
  if (dialog.hasAttribute("aria-busy") && stamp) return;
  const lists = [...dialog.querySelectorAll("fieldset")].map((list) => [list.name, chosenIn(list)]);
  const typed = [...dialog.querySelectorAll(".fields input")].map((input) => [input.name, input.value]);
  take(wish.form, Object.fromEntries([...lists, ...typed]));
});

const address = new URL("/live", location.href.replace(/^http/, "ws"));
address.search = new URLSearchParams({ as: body.dataset.guest, version: body.dataset.version });
const link = new Link(address, { greeting: nextWish, received, dropped, ended });
