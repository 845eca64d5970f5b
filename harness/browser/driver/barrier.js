/* exported awaitFrameNews */

/**
 * Returns once Chromium's browser process has heard which frames have come and gone. That news
 * travels apart from the API's own messages, and this synchronous call queues behind it.
 */
function awaitFrameNews() {
  URL.revokeObjectURL(URL.createObjectURL(new Blob()));
}
