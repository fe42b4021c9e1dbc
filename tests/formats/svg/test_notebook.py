"""`draw` in a real Jupyter kernel."""

import sys
from xml.etree import ElementTree

from jupyter_client import KernelManager

CELL = """
from scout_rules import new_game, view
from scout_rules.formats import draw
draw(view(new_game(3, seed=1), 0), names=["Ann", "小明", "Cy"])
"""


def test_a_notebook_displays_a_drawing_as_a_picture(tmp_path, monkeypatch):
    # The user's own kernels and start-up files play no part.
    for variable in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    manager = KernelManager()
    manager.kernel_spec.argv = [sys.executable, "-m", "ipykernel", "-f", "{connection_file}"]
    manager.start_kernel()
    client, messages = manager.blocking_client(), []
    try:
        client.start_channels()
        client.wait_for_ready()
        reply = client.execute_interactive(CELL, output_hook=messages.append)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)

    assert reply["content"]["status"] == "ok"
    (result,) = (each["content"] for each in messages if each["msg_type"] == "execute_result")
    picture = ElementTree.fromstring(result["data"]["image/svg+xml"])
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    assert "小明: 12 hidden cards" in picture.get("aria-label")
