/** @import { Page } from "./types.js" */

/**
 * Returns once Chromium's browser process has heard which frames have come and gone. That news
 * travels apart from the API's own messages, and this synchronous call queues behind it.
 * @param {Page} page
 */
export function awaitFrameNews({ URL, Blob }) {
  if (URL.createObjectURL) URL.revokeObjectURL(URL.createObjectURL(new Blob()));
}
