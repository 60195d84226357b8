// What the page shows around and over the game.
/* exported canvas, textBox, licences, showProgress, showMessage, hideMessage, showNotice,
   showIcon, fitCanvas, toggleFullscreen */

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
const textBox = /** @type {HTMLInputElement} */ (element("text"));
const licences = /** @type {HTMLDialogElement} */ (element("licences"));

/** @param {number} share from 0 to 1 */
function showProgress(share) {
  element("heading").textContent = document.title;
  element("filled").style.width = `${100 * share}%`;
}

/**
 * @param {string} heading
 * @param {string} detail
 * @param {string} [offer] the words on a button that starts the page again
 */
function showMessage(heading, detail, offer = "") {
  element("heading").textContent = heading;
  element("detail").textContent = detail;
  element("again").textContent = offer;
  element("bar").hidden = true;
  element("again").hidden = !offer;
  element("message").hidden = false;
  element("again").focus();
}

function hideMessage() {
  element("message").hidden = true;
  canvas.focus();
}

/** @param {string} text is shown for a few seconds, while the game goes on */
function showNotice(text) {
  const notice = element("notice");
  notice.textContent = text;
  notice.animate({ opacity: [1, 1, 0], offset: [0, 0.9, 1] }, 8000);
}

/** @param {ImageData} image */
function showIcon(image) {
  const { width, height } = image;
  const sheet = Object.assign(document.createElement("canvas"), { width, height });
  sheet.getContext("2d")?.putImageData(image, 0, 0);
  element("icon").setAttribute("href", sheet.toDataURL());
}

/** Gives the canvas one pixel for each of the display's. */
function fitCanvas() {
  const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

function toggleFullscreen() {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  change.catch(() => showNotice("This page is not allowed to go fullscreen."));
  canvas.focus();
}

element("again").onclick = () => location.reload();
element("fullscreen").onclick = toggleFullscreen;
element("fullscreen").hidden = !document.fullscreenEnabled;
element("about").onclick = () => licences.showModal();
licences.onclose = () => canvas.focus();
