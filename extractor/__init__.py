"""Text to protein mentions and nested events. Knows nothing of UniProt, graphs or the CLI."""

import os

# ONNX Runtime reads this on import. Without it, it stores a device id and reports usage.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
