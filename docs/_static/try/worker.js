// Runs Python away from the page, which so stays responsive. It answers one request at a time.
const files = new URL("../try-python/", import.meta.url);

// Pyodide fetches its own files and tells nobody, so count the bytes as they pass.
function reportDownloads(total) {
  const plainFetch = fetch;
  let received = 0;
  async function count(reader) {
    for (let part; !(part = await reader.read()).done; ) {
      received += part.value.length;
      postMessage({ downloaded: Math.min(received / total, 1) });
    }
  }
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (!response.ok) throw fail(new Error(`${response.url} gave status ${response.status}`));
    count(response.clone().body.getReader()).catch(fail);
    return response;
  };
}

function fail(error) {
  postMessage({ failure: error.message });
  return error;
}

async function start(totalBytes) {
  reportDownloads(totalBytes);
  const { loadPyodide } = await import(new URL("pyodide.mjs", files));
  const [pyodide, packages] = await Promise.all([
    loadPyodide(),
    fetch(new URL("packages.zip", files)).then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(packages, "zip");
  return pyodide.pyimport("_try_it").render;
}

onmessage = async ({ data: totalBytes }) => {
  try {
    const render = await start(totalBytes);
    onmessage = ({ data: { tab, fields } }) => {
      try {
        postMessage({ html: render(tab, JSON.stringify(fields)) });
      } catch (error) {
        postMessage({ error: error.message });
      }
    };
    postMessage({ ready: true });
  } catch (error) {
    fail(error);
  }
};
