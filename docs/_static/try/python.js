// The page's side of the worker. Of the requests that pile up, only the newest is sent.
export function startPython(totalBytes, { onProgress, onReady, onFailure, onAnswer }) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let busy = true;
  let sent = null;
  let waiting = null;

  function sendNext() {
    if (busy || !waiting) return;
    [busy, sent, waiting] = [true, waiting, null];
    worker.postMessage(sent);
  }

  worker.onerror = (event) => onFailure(event.message ?? "its script could not be fetched");
  worker.onmessage = ({ data }) => {
    if ("downloaded" in data) return onProgress(data.downloaded);
    if ("failure" in data) return onFailure(data.failure);
    if (data.ready) onReady();
    else if (!waiting) onAnswer(sent.tab, data);
    busy = false;
    sendNext();
  };
  worker.postMessage(totalBytes);

  return (tab, fields) => {
    waiting = { tab, fields };
    sendNext();
  };
}
