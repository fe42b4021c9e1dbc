// The page's side of the worker. It returns a function that asks for a tab's answer.
export function startPython(totalBytes, { onProgress, onReady, onFailure }) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  // The worker answers in the order in which it was asked, and its first answer says that it is ready.
  const waiting = [];
  const nextAnswer = () => new Promise((resolve) => waiting.push(resolve));
  const ready = nextAnswer().then(onReady);

  worker.onerror = (event) => onFailure(event.message ?? "its script could not be fetched");
  worker.onmessage = ({ data }) => {
    if ("downloaded" in data) onProgress(data.downloaded);
    else if ("failure" in data) onFailure(data.failure);
    else waiting.shift()(data);
  };
  worker.postMessage(totalBytes);

  return async (tab, fields) => {
    await ready;
    worker.postMessage({ tab, fields });
    return nextAnswer();
  };
}
